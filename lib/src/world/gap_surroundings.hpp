// What a mapper will find at a hole in the hull.
#pragma once

#include <optional>
#include <vector>

#include "d3map/scene.hpp"
#include "world/world.hpp"

namespace d3map::world {

struct GapSurroundings {
  /// The sealing brushes at its rim, the nearest first.
  std::vector<Brush> rim;
  /// A primitive, or an entity with a model, that covers the gap but does not seal.
  std::optional<Node> cover;
};

/// The scene must be that of the world's map.
GapSurroundings surroundings_of(const Gap& gap, const World& world, const Scene& scene);

}  // namespace d3map::world
