#include "world/grid.hpp"

#include <algorithm>
#include <cmath>

namespace d3map::world {

int NodeBounds::nearly_axial(const Plane& plane) {
  constexpr double least_cosine = 0.999;
  for (int axis = 0; axis < 3; ++axis)
    if (plane.normal[axis] > least_cosine) return axis;
  return Divider::slanted;
}

Grid::Grid(float side, const NodeBounds& bounds, PlaneTable& planes) : side_(side) {
  NodeBounds reach = bounds;
  for (PlaneId id = 0; id < planes.size(); ++id) {
    const Halves<NodeBounds> halves = bounds.split(planes[id]);
    reach = {glm::min(reach.low, halves.front.low), glm::max(reach.high, halves.back.high)};
  }
  for (int axis = 0; axis < 3; ++axis) {
    Row& row = rows_[static_cast<std::size_t>(axis)];
    row.first = static_cast<int>(std::floor(reach.low[axis] / side));
    for (int step = row.first; static_cast<float>(step) * side < reach.high[axis]; ++step) {
      Plane plane{Vec3(0), -step * double{side}};
      plane.normal[axis] = 1;
      row.planes.push_back(planes.add_axial(plane));
    }
  }
}

/// In floats, as dmap: a cell that ends on a face a hair past 0 must still be exactly two blocks wide.
std::optional<PlaneId> Grid::plane_through(const NodeBounds& bounds) const {
  for (int axis = 0; axis < 3; ++axis) {
    const float low = bounds.low[axis], high = bounds.high[axis], half = (high - low) / 2;
    const float step = std::floor((half > side_ ? low + half : low) / side_) + 1;
    if (step * side_ <= low + 1 || step * side_ >= high - 1) continue;
    const Row& row = rows_[static_cast<std::size_t>(axis)];
    return row.planes[static_cast<std::size_t>(static_cast<int>(step) - row.first)];
  }
  return std::nullopt;
}

NodeBounds Grid::block_around(const NodeBounds& bounds) const {
  const glm::vec3 low = glm::floor((bounds.low + bounds.high) / (2 * side_)) * side_;
  return {low, low + side_};
}

}  // namespace d3map::world
