#include "world/plane_table.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/brush_shape.hpp"

namespace d3map::world {
namespace {

/// Planes that are the same have keys closer than this.
constexpr double key_tolerance = 0.2;

/// Never negative. The odd numbers spread normals apart and keep whole distances off the buckets' edges.
double key_of(const Plane& plane) {
  const double key = 8 * std::abs(plane.d) + glm::dot(glm::abs(plane.normal), Vec3(1001, 2003, 3005)) + 0.5;
  return key < 1e15 ? key : 1e15;
}

}  // namespace

Divider Divider::of(const Plane& plane) {
  const Vec3& n = plane.normal;
  const int axis = n.y == 0 && n.z == 0 ? 0 : n.x == 0 && n.z == 0 ? 1 : n.x == 0 && n.y == 0 ? 2 : slanted;
  return {axis != slanted && n[axis] < 0 ? plane.flipped() : plane, axis};
}

Extent Divider::slanted_extent(const Box& box) const {
  const Vec3 a = plane.normal * box.min, b = plane.normal * box.max;
  return {std::min(a.x, b.x) + std::min(a.y, b.y) + std::min(a.z, b.z) + plane.d,
          std::max(a.x, b.x) + std::max(a.y, b.y) + std::max(a.z, b.z) + plane.d};
}

std::size_t PlaneTable::bucket_of(double key) const {
  const auto cell = static_cast<std::uint64_t>(static_cast<std::int64_t>(key));
  return static_cast<std::size_t>(cell * 0x9E3779B97F4A7C15U >> 32U) & (heads_.size() - 1);
}

void PlaneTable::link(PlaneId id) {
  std::uint32_t& head = heads_[bucket_of(key_of(dividers_[id].plane))];
  next_[id] = head;
  head = id + 1;
}

PlaneId PlaneTable::add(const Plane& plane) {
  const double key = key_of(plane);
  const Plane flipped = plane.flipped();
  for (const double nearby : {key - key_tolerance, key + key_tolerance}) {
    for (std::uint32_t entry = heads_[bucket_of(nearby)]; entry != 0; entry = next_[entry - 1]) {
      const Plane& known = dividers_[entry - 1].plane;
      if (geometry::same_plane(known, glm::dot(known.normal, plane.normal) > 0 ? plane : flipped)) return entry - 1;
    }
  }
  return append(plane);
}

PlaneId PlaneTable::add_axial(const Plane& plane) {
  const PlaneId id = add(plane);
  return dividers_[id].is_axial() ? id : append(plane);
}

PlaneId PlaneTable::append(const Plane& plane) {
  const auto id = static_cast<PlaneId>(dividers_.size());
  if (2 * dividers_.size() > heads_.size()) {
    heads_.assign(4 * heads_.size(), 0);
    for (PlaneId earlier = 0; earlier < id; ++earlier) link(earlier);
  }
  dividers_.push_back(Divider::of(plane));
  next_.push_back(0);
  link(id);
  return id;
}

}  // namespace d3map::world
