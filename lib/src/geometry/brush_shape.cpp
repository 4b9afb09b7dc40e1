#include "geometry/brush_shape.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "scene/primitive_text.hpp"

namespace d3map::geometry {
namespace {

/// Well beyond the world, so that a closed brush out there can be told from an open one.
constexpr double reach = 8 * world_limit;
/// Far above the rounding error of cutting down a square of that size, and far below anything that a mapper means.
constexpr double on_plane = 1e-7;

/// dmap makes nearly axial normals axial, comparing floats, and then rounds a distance that is nearly whole.
Plane snapped(const Plane& plane, SlightTilt tilt) {
  const std::array n{static_cast<float>(plane.normal.x), static_cast<float>(plane.normal.y),
                     static_cast<float>(plane.normal.z)};
  for (const std::size_t axis : {2U, 1U, 0U}) {
    const bool alone = n[(axis + 1) % 3] == 0 && n[(axis + 2) % 3] == 0, unit = std::abs(n[axis]) == 1;
    if (!alone && !(unit && tilt == SlightTilt::snapped)) continue;
    Plane axial{Vec3(0), plane.d};
    axial.normal[static_cast<int>(axis)] = n[axis] > 0 ? 1 : -1;
    if (!(alone && unit) && std::abs(plane.d - std::round(plane.d)) < 0.01) axial.d = std::round(plane.d);
    return axial;
  }
  return plane;
}

Side side_on(const Plane& written, SlightTilt tilt) {
  const Vec3 size = glm::abs(written.normal);
  if (size.x + size.y + size.z == 1 && size.x * size.y + size.y * size.z + size.z * size.x == 0)
    return {.plane = {written.normal + 0.0, written.d}};
  const Plane plane = snapped(written, tilt);
  const double squared = glm::dot(plane.normal, plane.normal);
  if (squared == 1) return {.plane = plane};
  const double length = std::sqrt(squared);
  return {.plane = {plane.normal / length, plane.d / length}, .bad_normal = length < 0.9 || length > 1.1};
}

int axis_of(const Vec3& normal) {
  return normal.y == 0 && normal.z == 0   ? 0
         : normal.x == 0 && normal.z == 0 ? 1
         : normal.x == 0 && normal.y == 0 ? 2
                                          : -1;
}

/// The part of the plane that the box covers when seen along the axis that the plane faces most, which it returns.
/// Starting from this saves clipping by the axial planes of the other two axes.
int start_within(const Box& box, const Plane& plane, Polygon& polygon) {
  const Vec3& normal = plane.normal;
  const Vec3 size = glm::abs(normal);
  const int along = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
  const int first = (along + (normal[along] > 0 ? 2 : 1)) % 3, second = 3 - along - first;
  polygon.resize(4);
  for (std::size_t corner = 0; corner < 4; ++corner) {
    const double u = (corner == 1 || corner == 2 ? box.max : box.min)[first],
                 v = (corner >= 2 ? box.max : box.min)[second];
    polygon[corner][first] = u;
    polygon[corner][second] = v;
    polygon[corner][along] = 0.0 - (plane.d + normal[first] * u + normal[second] * v) / normal[along];
  }
  return along;
}

}  // namespace

bool same_plane(const Plane& a, const Plane& b) {
  constexpr double normal_epsilon = 1e-5, distance_epsilon = 0.01;
  return std::abs(a.d - b.d) <= distance_epsilon && std::abs(a.normal.x - b.normal.x) <= normal_epsilon &&
         std::abs(a.normal.y - b.normal.y) <= normal_epsilon && std::abs(a.normal.z - b.normal.z) <= normal_epsilon;
}

std::size_t BrushShape::triangle_count() const {
  std::size_t count = 0;
  for (const Side& side : sides) count += side.vertex_count > 2 ? side.vertex_count - 2U : 0;
  return count;
}

const BrushShape& BrushShaper::shape(Brush brush) {
  shape_.vertices.clear();
  shape_.bounds = {};
  shape_.defect = BrushDefect::none;
  read_sides(brush);
  if (shape_.defect != BrushDefect::none) return shape_;
  if (!build_box()) build_by_clipping();

  const Box& box = shape_.bounds;
  const Vec3 size = box.size();
  if (!Box{Vec3(-reach), Vec3(reach)}.contains(glm::max(-box.min, box.max)) && !box.empty()) {
    shape_.defect = BrushDefect::open;
  } else if (box.empty() || size.x <= on_plane || size.y <= on_plane || size.z <= on_plane) {
    shape_.defect = BrushDefect::no_volume;
  } else {
    return shape_;
  }
  for (Side& side : shape_.sides) side.first_vertex = side.vertex_count = 0;
  shape_.vertices.clear();
  shape_.bounds = {};
  return shape_;
}

void BrushShaper::read_sides(Brush brush) {
  shape_.sides.clear();
  written_.clear();
  const scene::PrimitiveRecord& record = scene::record(brush);
  for (std::size_t face = 0; face < record.part_count; ++face) {
    Side side = side_on(written_.emplace_back(scene::face_plane(record, face)), tilt_);
    side.no_plane = is_no_plane(written_.back());
    if (side.no_plane && tilt_ == SlightTilt::kept) {
      side.duplicate = true;
      shape_.sides.push_back(side);
      continue;
    }
    for (const Side& earlier : shape_.sides) {
      // Nearly every pair differs in this, whichever way the two face.
      if (std::abs(std::abs(earlier.plane.d) - std::abs(side.plane.d)) > 0.011 || earlier.duplicate) continue;
      side.duplicate |= same_plane(earlier.plane, side.plane);
      if (same_plane(earlier.plane.flipped(), side.plane)) shape_.defect = BrushDefect::zero_thickness;
    }
    shape_.sides.push_back(side);
  }
}

/// Most brushes are upright boxes, which need no clipping.
bool BrushShaper::build_box() {
  if (shape_.sides.size() != 6) return false;
  Box box;
  for (const Side& side : shape_.sides) {
    const int axis = axis_of(side.plane.normal);
    if (axis < 0 || std::abs(side.plane.normal[axis]) != 1 || side.no_plane) return false;
    (side.plane.normal[axis] > 0 ? box.max : box.min)[axis] = 0.0 - side.plane.d * side.plane.normal[axis];
  }
  if (box.empty()) return false;

  shape_.bounds = box;
  // A corner's bits pick the maximum on X, Y and Z. The faces are +X, -X, +Y, -Y, +Z, -Z.
  static constexpr std::array<std::array<std::uint8_t, 4>, 6> corners_of{
      {{1, 5, 7, 3}, {0, 2, 6, 4}, {2, 3, 7, 6}, {0, 4, 5, 1}, {4, 6, 7, 5}, {0, 1, 3, 2}}};
  const std::array ends{box.min, box.max};
  for (Side& side : shape_.sides) {
    const Vec3& n = side.plane.normal;
    side.first_vertex = static_cast<std::uint32_t>(shape_.vertices.size());
    side.vertex_count = 4;
    const auto face = static_cast<std::size_t>(2 * std::abs(n.y) + 4 * std::abs(n.z) + (1 - n.x - n.y - n.z) / 2);
    for (const std::size_t corner : corners_of[face])
      shape_.vertices.emplace_back(ends[corner & 1].x, ends[corner >> 1 & 1].y, ends[corner >> 2].z);
  }
  return true;
}

void BrushShaper::build_by_clipping() {
  Box limits{Vec3(-2 * reach), Vec3(2 * reach)};
  axes_.clear();
  for (const Side& side : shape_.sides) {
    const int axis = axes_.emplace_back(axis_of(side.plane.normal));
    if (axis < 0 || side.duplicate) continue;
    const double at = 0.0 - side.plane.d / side.plane.normal[axis];
    if (side.plane.normal[axis] > 0) limits.max[axis] = std::min(limits.max[axis], at);
    if (side.plane.normal[axis] < 0) limits.min[axis] = std::max(limits.min[axis], at);
  }
  if (limits.empty()) return;

  // In file order, each of many sides can grow hundreds of corners before a late plane removes it. So they are
  // scattered.
  std::size_t stride = axes_.size() > 64 ? axes_.size() * 5 / 8 : 1;
  while (std::gcd(stride, axes_.size()) != 1) ++stride;
  for (Side& side : shape_.sides) {
    if (side.duplicate) continue;
    const int along = start_within(limits, side.plane, polygon_);
    for (std::size_t turn = 0; turn < axes_.size(); ++turn) {
      const std::size_t i = stride == 1 ? turn : turn * stride % axes_.size();
      const Side& other = shape_.sides[i];
      const bool applied = &other == &side || (axes_[i] >= 0 && axes_[i] != along);
      if (!applied && !other.duplicate && !clip(polygon_, other.plane, on_plane, scratch_)) break;
    }
    side.first_vertex = static_cast<std::uint32_t>(shape_.vertices.size());
    side.vertex_count = static_cast<std::uint16_t>(polygon_.size());
    shape_.vertices.insert(shape_.vertices.end(), polygon_.begin(), polygon_.end());
  }
  shape_.bounds = bounds_of(shape_.vertices);
}

}  // namespace d3map::geometry
