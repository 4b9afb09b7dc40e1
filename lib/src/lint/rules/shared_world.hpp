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

/// Every rule that rests on the flood has these.
inline constexpr Needs flood_needs{.sound_syntax = true, .whole_map = true, .world = true};

}  // namespace d3map::lint
