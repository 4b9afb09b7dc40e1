// The world's faces that no one can see or touch, as they are buried in a sealing brush or face the void.
#pragma once

#include "geometry/shapes.hpp"
#include "world/world.hpp"

namespace d3map::mesh {

/// Any thread may use it. The map and the game must outlive it.
class HiddenFaces {
 public:
  HiddenFaces(const Map& map, const assets::Game& game) : shapes_(map), world_(shapes_, game) {}

  /// Without that, nothing is known to be the void, and only buried faces are hidden.
  bool is_sealed() const { return world_.sealed(); }
  /// What is left of a surface of the primitive. A face is kept whole or not at all, and so is a triangle of a patch.
  Surface shown_part(Surface surface, Primitive primitive, bool two_sided) const;

 private:
  geometry::Shapes shapes_;
  world::World world_;
};

}  // namespace d3map::mesh
