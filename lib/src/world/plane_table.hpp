#pragma once

#include <cstdint>
#include <vector>

#include "d3map/math.hpp"

namespace d3map::world {

/// The least and the greatest distance of a shape from a plane.
struct Extent {
  double low;
  double high;
};

/// A plane that space is cut by. An axial one faces the positive way.
struct Divider {
  static constexpr int slanted = -1;

  Plane plane;
  int axis = slanted;

  static Divider of(const Plane& plane);
  bool is_axial() const { return axis != slanted; }

  Extent extent(const Box& box) const { return is_axial() ? axial_extent(box) : slanted_extent(box); }
  Extent axial_extent(const Box& box) const { return {(&box.min.x)[axis] + plane.d, (&box.max.x)[axis] + plane.d}; }
  Extent slanted_extent(const Box& box) const;
};

/// The axis that a plane with this normal faces most.
inline int main_axis(const Vec3& normal) {
  const Vec3 lean = glm::abs(normal);
  return lean.x >= lean.y && lean.x >= lean.z ? 0 : lean.y >= lean.z ? 1 : 2;
}

using PlaneId = std::uint32_t;

/// One number for all planes that dmap takes for the same, whichever way they face. The first stands for them all.
class PlaneTable {
 public:
  PlaneId add(const Plane& plane);
  /// The same, but no plane that is a hair off the axis may stand for it.
  PlaneId add_axial(const Plane& plane);
  const Divider& operator[](PlaneId id) const { return dividers_[id]; }
  std::size_t size() const { return dividers_.size(); }

 private:
  std::size_t bucket_of(double key) const;
  void link(PlaneId id);
  PlaneId append(const Plane& plane);

  std::vector<Divider> dividers_;
  /// Chains of ids, each plus 1.
  std::vector<std::uint32_t> heads_ = std::vector<std::uint32_t>(1024);
  std::vector<std::uint32_t> next_;
};

}  // namespace d3map::world
