// The real opening of a room that lacks a ceiling, a floor or a wall.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "world/leaf_graph.hpp"

namespace d3map::world {

struct Mouth {
  /// Flat, at the outer end of the brushes around it.
  Box bounds;
  /// In the opening, and straight out from there at the side of the tree's box.
  Vec3 position;
  Vec3 outside;
  /// Those that closing it would seal in, some of which also reach out of it.
  std::vector<NodeIndex> leaves;
};

/// The narrowest cut follows the sides of leaves, and one leaf may run from the bottom of a pit up into the void. Given
/// the openings of such a crooked hole, this finds the level cross-section that walls enclose and that is open to the
/// void. All `occupants` within it must be on its inner side. Nothing if the hole is flat or has no such section.
std::optional<Mouth> mouth_of(const Tree& tree, const LeafGraph& graph, std::span<const OpeningIndex> hole,
                              std::span<const Vec3> occupants);

}  // namespace d3map::world
