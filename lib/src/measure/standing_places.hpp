#pragma once

#include <optional>
#include <vector>

#include "d3map/scene.hpp"
#include "world/world.hpp"

namespace d3map::measure {

struct StandingPlace {
  Vec3 eye{0};
  /// Nothing unless the map is sealed.
  std::optional<world::AreaId> area;
};

/// Places on the brushes and patches that a player can walk on, where there is room to stand; whether one could get
/// there is not known. They are spread as far apart as can be, and sorted by area. Each area that has such a place
/// gets one, even if that makes more than `count`.
Result<std::vector<StandingPlace>> standing_places(const world::World& world, const Scene& scene, std::size_t count);

}  // namespace d3map::measure
