#pragma once

#include <optional>
#include <vector>

#include "d3map/scene.hpp"
#include "world/world.hpp"

namespace d3map::world {

/// For each of World::portals(), the first door that closes it, unbound ones first. The scene must be that of the
/// world's map.
std::vector<std::optional<Entity>> portal_doors(const World& world, const Scene& scene);

}  // namespace d3map::world
