// The entities that a plan marks, sorted into the kinds that mappers think in.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "d3map/scene.hpp"

namespace d3map::assets {
class Game;
}

namespace d3map::exporting {

enum class MarkerKind : std::uint8_t { player, ai, path, door, item, light, sound, logic, location, model, other };
std::string_view to_string(MarkerKind kind);

struct Marker {
  Entity entity;
  MarkerKind kind = MarkerKind::other;
  /// Its origin, or the middle of its primitives.
  Vec3 position{0};
};

/// In file order: every entity that has a place of its own.
std::vector<Marker> find_markers(const Map& map, const assets::Game& game, const Scene& scene);

}  // namespace d3map::exporting
