// The entities that a plan marks, sorted into the kinds that mappers think in.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "d3map/game.hpp"
#include "d3map/scene.hpp"

namespace d3map::report {

struct Marker {
  Entity entity;
  EntityKind kind = EntityKind::other;
  /// Its origin, or the middle of its primitives.
  Vec3 position{0};
};

/// In file order: every entity that has a place of its own.
std::vector<Marker> find_markers(const Map& map, const Scene& scene);

}  // namespace d3map::report
