// What each area of a sealed map holds.
#pragma once

#include <string_view>
#include <vector>

#include "d3map/scene.hpp"
#include "world/world.hpp"

namespace d3map::world {

using Area = WorldReport::Area;

/// By AreaId. The scene must be that of the world's map.
std::vector<Area> describe_areas(const World& world, const Scene& scene);

}  // namespace d3map::world
