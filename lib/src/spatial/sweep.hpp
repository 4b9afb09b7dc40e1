#pragma once

#include <vector>

#include "d3map/scene.hpp"

namespace d3map::spatial {

/// For each node, a box that holds it wherever its mover and those of its masters can take it, whichever of them
/// are triggered and when. It is tight under one mover; under several it may be larger than need be.
class SweptBounds {
 public:
  /// The scene must be at rest.
  explicit SweptBounds(const Scene& scene);

  const Box& bounds(Node node) const { return boxes_[node.id()]; }
  /// Around the box.
  Sphere sphere(Node node) const;
  /// Whether it is a mover, or is bound to one through any chain.
  bool moves(Entity entity) const { return moves_[entity.id()]; }

 private:
  std::vector<Box> boxes_;
  std::vector<bool> moves_;
};

}  // namespace d3map::spatial
