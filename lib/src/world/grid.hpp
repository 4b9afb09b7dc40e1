// The grid that dmap cuts space along before it cuts along faces.
#pragma once

#include <array>
#include <glm/ext/vector_float3.hpp>
#include <optional>
#include <vector>

#include "world/tree.hpp"

namespace d3map::world {

/// What dmap takes for the bounds of a node, in floats as it does. It treats a plane within 2.6 degrees of an axis as
/// axial, so they can reach past the node's block, and then it cuts along a plane of the grid for the second time.
struct NodeBounds {
  glm::vec3 low;
  glm::vec3 high;

  bool contains(const NodeBounds& other) const {
    return low.x <= other.low.x && low.y <= other.low.y && low.z <= other.low.z && high.x >= other.high.x &&
           high.y >= other.high.y && high.z >= other.high.z;
  }
  Halves<NodeBounds> split(const Divider& divider) const {
    Halves<NodeBounds> halves{*this, *this};
    const int axis = divider.is_axial() ? divider.axis : nearly_axial(divider.plane);
    if (axis != Divider::slanted)
      halves.front.low[axis] = halves.back.high[axis] = -static_cast<float>(divider.plane.d);
    return halves;
  }
  /// The axis that dmap takes the plane to face, or Divider::slanted. Only the positive directions count.
  static int nearly_axial(const Plane& plane);
};

class Grid {
 public:
  /// Adds to the table every plane that a node within the bounds can be cut by. It must hold those of the faces.
  Grid(float side, const NodeBounds& bounds, PlaneTable& planes);

  /// The plane that a node must be cut by before any face's.
  std::optional<PlaneId> plane_through(const NodeBounds& bounds) const;
  /// The block that holds their middle.
  NodeBounds block_around(const NodeBounds& bounds) const;

 private:
  /// The planes across one axis, the first of which is `first` blocks from the origin.
  struct Row {
    int first = 0;
    std::vector<PlaneId> planes;
  };

  float side_;
  std::array<Row, 3> rows_;
};

}  // namespace d3map::world
