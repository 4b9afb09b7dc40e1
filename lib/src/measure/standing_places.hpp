#pragma once

#include <optional>
#include <vector>

#include "level/level_state.hpp"
#include "world/world.hpp"

namespace d3map::measure {

struct StandingPlace {
  Vec3 eye{0};
  /// Nothing unless the map is sealed.
  std::optional<world::AreaId> area;
};

enum class Floors {
  /// All of them if the map has no start.
  reachable,
  all,
};

/// Places where the player can stand upright. They are spread as far apart as can be, and sorted by area. Each area
/// that has such a place gets one, even if that makes more than `count`.
Result<std::vector<StandingPlace>> standing_places(const LevelState& level, Floors floors, std::size_t count);

}  // namespace d3map::measure
