// What the geometry rules go over.
#pragma once

#include <cstddef>
#include <vector>

#include "lint/findings.hpp"

namespace d3map::lint {

/// For LevelState::shared(), in file order. Patches and meshes are read once, in parallel.
struct Primitives {
  struct Surface {
    Primitive primitive;
    /// Of the control points or vertices, in the entity's space.
    Box bounds;
    /// Of their positions, in order.
    std::size_t hash = 0;
    bool has_area = true;
  };

  explicit Primitives(const LevelState& level);

  std::vector<Brush> brushes;
  std::vector<Surface> surfaces;
};

/// The control points of a patch, or the vertices of a mesh.
std::vector<Vertex> points_of(Primitive surface);

/// Points that are equal to a hundredth of a unit mix in alike.
std::size_t mix_hash(std::size_t hash, const Vec3& point);

}  // namespace d3map::lint
