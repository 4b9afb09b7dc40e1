// Tells roofs from floors, which both face upward.
#pragma once

#include "report/floor_plan.hpp"

namespace d3map::report {

/// Sets Facet::overhead on what lies above head height over the floor that matters. In each place, that is the
/// highest floor that can be walked to from a player, an AI, a door, an item or a light; else the lowest one.
/// This needs no filled space, so it also takes the lid off a prefab or a map that is wide open.
void mark_overhead(FloorPlan& plan, const LevelState& level);

}  // namespace d3map::report
