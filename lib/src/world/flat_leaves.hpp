// A second cut along a plane of the grid (see grid.hpp) leaves a leaf without a volume. It is never solid, and so it
// joins all that touches it, through any wall.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "world/openings.hpp"
#include "world/world.hpp"

namespace d3map::world {

class FlatLeaves {
 public:
  /// The tree and the openings must outlive it.
  FlatLeaves(const Tree& tree, std::span<const Opening> openings);

  bool empty() const { return empty_; }
  bool contains(NodeIndex leaf) const { return flat_[leaf]; }
  /// The first place where a flat leaf takes the route through a wall, or else its first flat leaf.
  std::optional<GridFault> fault_on(std::span<const OpeningIndex> route) const;

 private:
  const Tree& tree_;
  std::span<const Opening> openings_;
  std::vector<bool> flat_;  // by node
  bool empty_ = true;
};

}  // namespace d3map::world
