// Pushes brushes down the tree.
#pragma once

#include <compare>
#include <span>
#include <vector>

#include "world/budget.hpp"
#include "world/hull.hpp"
#include "world/tree.hpp"

namespace d3map::world {

/// A leaf that holds a piece of a visportal brush.
struct VisportalPiece {
  NodeIndex leaf;
  /// Into the hull's brushes.
  std::uint32_t brush;

  friend auto operator<=>(const VisportalPiece&, const VisportalPiece&) = default;
};

/// Labels as solid every leaf that gets a piece of a sealing brush. The result is sorted.
std::vector<VisportalPiece> fill_brushes(Tree& tree, std::span<const HullBrush> brushes, Budget& budget);

/// By area: the box around its leaves.
std::vector<Box> area_bounds(const Tree& tree, std::size_t area_count);

}  // namespace d3map::world
