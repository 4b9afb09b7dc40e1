// What each area of a sealed map holds.
#pragma once

#include <string_view>
#include <vector>

#include "d3map/scene.hpp"
#include "world/world.hpp"

namespace d3map::world {

struct Area {
  /// Of its open space.
  Box bounds;
  /// The name of the location that it belongs to. Empty if there is none.
  std::string_view location;
  /// Those whose origin is in it, or else the middle of whose bounds is. In file order, lights included.
  std::vector<Entity> entities;
  std::size_t lights = 0;
  /// Of the drawn world faces that face it, and of the patches, brush entities and models that touch it.
  std::size_t triangles = 0;
};

/// By AreaId. The scene must be that of the world's map.
std::vector<Area> describe_areas(const World& world, const Scene& scene);

}  // namespace d3map::world
