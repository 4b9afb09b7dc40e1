#include "geometry/polygon.hpp"

#include <algorithm>
#include <cmath>

namespace d3map::geometry {
namespace {

Vec3 crossing(const Vec3& from, const Vec3& to, double fraction, const Plane& plane) {
  Vec3 point = from + fraction * (to - from);
  // An axial plane gives its coordinate exactly.
  for (int axis = 0; axis < 3; ++axis)
    if (std::abs(plane.normal[axis]) == 1 && plane.normal[(axis + 1) % 3] == 0 && plane.normal[(axis + 2) % 3] == 0)
      point[axis] = -plane.d * plane.normal[axis];
  return point;
}

}  // namespace

void make_square(const Plane& plane, double half_side, Polygon& square) {
  const Vec3& normal = plane.normal;
  const Vec3 hint =
      std::abs(normal.z) > std::max(std::abs(normal.x), std::abs(normal.y)) ? Vec3(1, 0, 0) : Vec3(0, 0, 1);
  const Vec3 up = glm::normalize(hint - glm::dot(hint, normal) * normal) * half_side;
  const Vec3 right = glm::cross(up, normal), middle = -plane.d * normal;
  square.assign({middle - right + up, middle + right + up, middle + right - up, middle - right - up});
}

bool clip(Polygon& polygon, const Plane& plane, double epsilon, Polygon& scratch) {
  const auto in_front = [&](const Vec3& point) { return plane.distance(point) > epsilon; };
  if (std::none_of(polygon.begin(), polygon.end(), in_front)) return !polygon.empty();

  scratch.clear();
  bool any_behind = false;
  const Vec3* from = &polygon.back();
  double from_distance = plane.distance(*from);
  for (const Vec3& to : polygon) {
    const double to_distance = plane.distance(to);
    // Always from the point behind, which is the nearer one when a huge square is cut down.
    if (from_distance < -epsilon && to_distance > epsilon)
      scratch.push_back(crossing(*from, to, from_distance / (from_distance - to_distance), plane));
    if (from_distance > epsilon && to_distance < -epsilon)
      scratch.push_back(crossing(to, *from, to_distance / (to_distance - from_distance), plane));
    if (to_distance <= epsilon) scratch.push_back(to);
    any_behind |= to_distance < -epsilon;
    from = &to;
    from_distance = to_distance;
  }
  if (!any_behind) scratch.clear();
  polygon.swap(scratch);
  return any_behind;
}

double area(std::span<const Vec3> polygon) {
  Vec3 doubled(0);
  for (std::size_t i = 2; i < polygon.size(); ++i)
    doubled += glm::cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
  return glm::length(doubled) / 2;
}

Vec3 center(std::span<const Vec3> polygon) {
  Vec3 sum(0);
  for (const Vec3& point : polygon) sum += point;
  return sum / static_cast<double>(polygon.size());
}

Box bounds_of(std::span<const Vec3> points) {
  Box box;
  for (const Vec3& point : points) box.add(point);
  return box;
}

}  // namespace d3map::geometry
