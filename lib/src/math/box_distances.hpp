#pragma once

#include <algorithm>

#include "d3map/math.hpp"

namespace d3map::math {

/// Positive in front of the plane.
struct BoxDistances {
  double least;
  double greatest;
};

/// Of the corners of a box that is not empty. Rounding is monotonic here, so the range of a box holds that of any box
/// inside it.
inline BoxDistances distances(const Plane& plane, const Box& box) {
  const Vec3 a = plane.normal * box.min, b = plane.normal * box.max;
  return {std::min(a.x, b.x) + std::min(a.y, b.y) + std::min(a.z, b.z) + plane.d,
          std::max(a.x, b.x) + std::max(a.y, b.y) + std::max(a.z, b.z) + plane.d};
}

}  // namespace d3map::math
