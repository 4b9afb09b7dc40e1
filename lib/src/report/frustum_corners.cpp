#include "report/frustum_corners.hpp"

#include <algorithm>
#include <cmath>

namespace d3map::report {

std::vector<Vec3> frustum_corners(const Frustum& frustum) {
  std::vector<Vec3> corners;
  const auto& planes = frustum.planes;
  for (std::size_t i = 0; i < planes.size(); ++i)
    for (std::size_t j = 0; j < i; ++j)
      for (std::size_t k = 0; k < j; ++k) {
        const Plane &a = planes[i], &b = planes[j], &c = planes[k];
        const double volume = glm::dot(a.normal, glm::cross(b.normal, c.normal));
        if (std::abs(volume) < 1e-9) continue;
        const Vec3 point = -(a.d * glm::cross(b.normal, c.normal) + b.d * glm::cross(c.normal, a.normal) +
                             c.d * glm::cross(a.normal, b.normal)) /
                           volume;
        if (std::ranges::all_of(planes, [&](const Plane& plane) { return plane.distance(point) < 0.01; }))
          corners.push_back(point);
      }
  return corners;
}

}  // namespace d3map::report
