#include "geometry/polygon.hpp"

#include <algorithm>
#include <cmath>

namespace d3map::geometry {
namespace {

/// An axial plane gives its coordinate exactly.
void put_on_axial_plane(Vec3& point, const Plane& plane) {
  const Vec3& n = plane.normal;
  if (n.y == 0 && n.z == 0) point.x = -plane.d / n.x;
  if (n.x == 0 && n.z == 0) point.y = -plane.d / n.y;
  if (n.x == 0 && n.y == 0) point.z = -plane.d / n.z;
}

/// `kept` has room for twice the points. Gives how many it holds.
std::size_t clip_into(std::span<const Vec3> polygon, const Plane& plane, double epsilon, Vec3* kept) {
  Vec3* next = kept;
  bool any_behind = false;
  const Vec3* from = &polygon.back();
  double from_distance = plane.distance(*from);
  for (const Vec3& to : polygon) {
    const double to_distance = plane.distance(to);
    if (std::min(from_distance, to_distance) < -epsilon && std::max(from_distance, to_distance) > epsilon) {
      // Always from the point behind, which is the nearer one when a huge square is cut down.
      *next = from_distance < 0 ? *from + from_distance / (from_distance - to_distance) * (to - *from)
                                : to + to_distance / (to_distance - from_distance) * (*from - to);
      put_on_axial_plane(*next++, plane);
    }
    *next = to;
    next += to_distance <= epsilon ? 1 : 0;
    any_behind |= to_distance < -epsilon;
    from = &to;
    from_distance = to_distance;
  }
  return any_behind ? static_cast<std::size_t>(next - kept) : 0;
}

bool reaches_in_front(std::span<const Vec3> polygon, const Plane& plane, double epsilon) {
  bool found = false;
  for (const Vec3& point : polygon) found |= plane.distance(point) > epsilon;
  return found;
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
  if (!reaches_in_front(polygon, plane, epsilon)) return !polygon.empty();
  if (scratch.size() < 2 * polygon.size()) scratch.resize(2 * polygon.size());
  polygon.assign(scratch.data(), scratch.data() + clip_into(polygon, plane, epsilon, scratch.data()));
  return !polygon.empty();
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
