#pragma once

#include <span>

#include "world/budget.hpp"
#include "world/hull.hpp"
#include "world/tree.hpp"

namespace d3map::world {

/// Chooses the planes as dmap does, since what slips through its tolerances depends on them. All leaves are outside.
Tree build_tree(std::span<const HullBrush> brushes, const geometry::Shapes& shapes, const Materials& materials,
                Profile profile, Budget& budget);

}  // namespace d3map::world
