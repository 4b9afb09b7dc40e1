// Convex polygons that are cut again and again. Most are upright rectangles, which need only their box.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "world/plane_table.hpp"

namespace d3map::world {

/// Its points may run either way round.
struct Sheet {
  Box box;
  /// Into its cutter's points. There are none for a rectangle.
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

template <typename Shape>
struct Halves {
  Shape front;
  Shape back;
};

inline Halves<Box> split_box(const Box& box, const Divider& axial) {
  Halves<Box> halves{box, box};
  (&halves.front.min.x)[axial.axis] = (&halves.back.max.x)[axial.axis] = -axial.plane.d;
  return halves;
}

/// Owns the points of the sheets that it makes, until clear().
class SheetCutter {
 public:
  using Corners = std::array<Vec3, 4>;

  void clear() { points_.clear(); }
  Sheet add(std::span<const Vec3> polygon);
  Sheet add(const Sheet& sheet, const SheetCutter& owner);
  /// Valid until the next sheet is made. A rectangle's points are put in `corners`.
  std::span<const Vec3> points(const Sheet& sheet, Corners& corners) const;

  Extent extent(const Sheet& sheet, const Divider& divider) const {
    return divider.is_axial() ? divider.axial_extent(sheet.box) : slanted_extent(sheet, divider);
  }
  /// The sheet must reach beyond `epsilon` on both sides. Points within it go to both halves.
  Halves<Sheet> split(const Sheet& sheet, const Divider& divider, double epsilon) {
    if (sheet.count != 0 || !divider.is_axial()) return split_points(sheet, divider, epsilon);
    const Halves<Box> boxes = split_box(sheet.box, divider);
    return {{boxes.front}, {boxes.back}};
  }

  /// dmap's test: fewer than three edges are longer than 0.2.
  bool is_tiny(const Sheet& sheet) const;
  double area(const Sheet& sheet) const;
  Vec3 center(const Sheet& sheet) const;

 private:
  std::span<const Vec3> stored(const Sheet& sheet) const { return {points_.data() + sheet.first, sheet.count}; }
  Extent slanted_extent(const Sheet& sheet, const Divider& divider) const;
  Halves<Sheet> split_points(const Sheet& sheet, const Divider& divider, double epsilon);

  std::vector<Vec3> points_;
  std::vector<Vec3> front_;
  std::vector<Vec3> back_;
};

/// dmap ignores edges up to this long.
inline constexpr double tiny_edge = 0.2;

}  // namespace d3map::world
