// Finds brush faces that are drawn in the same place, and so flicker.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "world/world.hpp"

namespace d3map::world {

/// When an entity's brushes are there to be seen.
struct Presence {
  /// A bit for each difficulty or game mode; 0 for never.
  std::uint8_t modes = 0;
  /// It never moves, so what it hides stays hidden.
  bool fixed = false;
};

struct Fight {
  /// Of the brush that comes later in the file.
  Face face;
  Face rival;
  /// Within the overlap.
  Vec3 position;
  /// Of what can be seen of the overlap.
  double area;
  /// They differ only in how the texture is aligned.
  bool same_material;
};

/// One fight of each brush with an earlier one, in file order. `presence` is by entity. An overlap counts
/// where at least `least` space lies in front of it, and no opaque brush.
std::vector<Fight> find_fights(const World& world, std::span<const Presence> presence, Space least);

}  // namespace d3map::world
