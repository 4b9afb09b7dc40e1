#include "world/sheet.hpp"

#include <algorithm>
#include <limits>

#include "geometry/polygon.hpp"

namespace d3map::world {
namespace {

bool is_upright_rectangle(std::span<const Vec3> polygon, const Box& box) {
  if (polygon.size() != 4 || (box.min.x != box.max.x && box.min.y != box.max.y && box.min.z != box.max.z)) return false;
  const auto runs_along_axis = [&](std::size_t i) {
    const Vec3 &a = polygon[i], &b = polygon[(i + 1) % 4];
    return int{a.x != b.x} + int{a.y != b.y} + int{a.z != b.z} == 1;
  };
  return runs_along_axis(0) && runs_along_axis(1) && runs_along_axis(2) && runs_along_axis(3);
}

}  // namespace

Sheet SheetCutter::add(std::span<const Vec3> polygon) {
  Sheet sheet;
  for (const Vec3& point : polygon) {
    sheet.box.min = glm::min(sheet.box.min, point);
    sheet.box.max = glm::max(sheet.box.max, point);
  }
  if (is_upright_rectangle(polygon, sheet.box)) return sheet;
  sheet.first = static_cast<std::uint32_t>(points_.size());
  sheet.count = static_cast<std::uint32_t>(polygon.size());
  points_.insert(points_.end(), polygon.begin(), polygon.end());
  return sheet;
}

Sheet SheetCutter::add(const Sheet& sheet, const SheetCutter& owner) {
  return sheet.count == 0 ? sheet : add(owner.stored(sheet));
}

std::span<const Vec3> SheetCutter::points(const Sheet& sheet, Corners& corners) const {
  if (sheet.count != 0) return stored(sheet);
  const Vec3 &low = sheet.box.min, &high = sheet.box.max;
  if (low.x == high.x) {
    corners = {low, Vec3(low.x, high.y, low.z), high, Vec3(low.x, low.y, high.z)};
  } else {
    corners = {low, Vec3(high.x, low.y, low.z), high, Vec3(low.x, high.y, high.z)};
  }
  return corners;
}

Extent SheetCutter::slanted_extent(const Sheet& sheet, const Divider& divider) const {
  if (sheet.count == 0) return divider.slanted_extent(sheet.box);
  Extent extent{std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};
  for (const Vec3& point : stored(sheet)) {
    const double distance = divider.plane.distance(point);
    extent = {std::min(extent.low, distance), std::max(extent.high, distance)};
  }
  return extent;
}

Halves<Sheet> SheetCutter::split_points(const Sheet& sheet, const Divider& divider, double epsilon) {
  Corners corners;
  const std::span<const Vec3> polygon = points(sheet, corners);
  front_.clear();
  back_.clear();
  const Vec3* from = &polygon.back();
  double from_distance = divider.plane.distance(*from);
  for (const Vec3& to : polygon) {
    const double to_distance = divider.plane.distance(to);
    if (std::min(from_distance, to_distance) < -epsilon && std::max(from_distance, to_distance) > epsilon) {
      Vec3 crossing = *from + from_distance / (from_distance - to_distance) * (to - *from);
      if (divider.is_axial()) crossing[divider.axis] = -divider.plane.d;
      front_.push_back(crossing);
      back_.push_back(crossing);
    }
    if (to_distance >= -epsilon) front_.push_back(to);
    if (to_distance <= epsilon) back_.push_back(to);
    from = &to;
    from_distance = to_distance;
  }
  return {add(front_), add(back_)};
}

bool SheetCutter::is_tiny(const Sheet& sheet) const {
  if (sheet.count == 0) {
    const Vec3 size = sheet.box.size();
    return int{size.x > tiny_edge} + int{size.y > tiny_edge} + int{size.z > tiny_edge} < 2;
  }
  int long_edges = 0;
  const Vec3* from = &stored(sheet).back();
  for (const Vec3& to : stored(sheet)) {
    if (glm::dot(to - *from, to - *from) > tiny_edge * tiny_edge && ++long_edges == 3) return false;
    from = &to;
  }
  return true;
}

double SheetCutter::area(const Sheet& sheet) const {
  if (sheet.count != 0) return geometry::area(stored(sheet));
  const Vec3 size = sheet.box.size();
  return size.x * size.y + size.y * size.z + size.z * size.x;
}

Vec3 SheetCutter::center(const Sheet& sheet) const {
  return sheet.count == 0 ? sheet.box.center() : geometry::center(stored(sheet));
}

}  // namespace d3map::world
