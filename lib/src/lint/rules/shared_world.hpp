#pragma once

#include "lint/findings.hpp"
#include "world/world.hpp"

namespace d3map::lint {

/// Null, with the rule listed as skipped, unless the map is sealed.
const world::World* sealed_world(const LevelState& level, Findings& out);

void skip_as_too_complex(Findings& out);
/// Lists the rule as skipped if the world has polygon meshes, which divide space in RBDOOM's dmap but not here.
bool skip_for_meshes(const LevelState& level, Findings& out);

/// "(128 -64.5 0)"
std::string at_position(const Vec3& position);

/// The cause, as a clause.
std::string describe(const world::GridFault& fault);
inline constexpr std::string_view grid_fault_remedy =
    "Square the faces there with the axes, turn them by 3 degrees or more, or move the wall off that plane.";

/// Every rule that rests on the flood has these.
inline constexpr Needs flood_needs{.sound_syntax = true, .whole_map = true, .world = true};

}  // namespace d3map::lint
