// Axes are right-handed with Z up, one unit is an inch, and angles are in degrees.
#pragma once

#include <glm/common.hpp>
#include <glm/ext/matrix_double3x3.hpp>
#include <glm/ext/vector_double2.hpp>
#include <glm/ext/vector_double3.hpp>
#include <glm/geometric.hpp>
#include <limits>

#include "d3map/export.hpp"

namespace d3map {

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;
using Mat3 = glm::dmat3;

/// An axis-aligned box that includes its surface. It starts out empty.
struct Box {
  Vec3 min{std::numeric_limits<double>::infinity()};
  Vec3 max{-std::numeric_limits<double>::infinity()};

  bool empty() const { return !(min.x <= max.x && min.y <= max.y && min.z <= max.z); }
  Vec3 center() const { return (min + max) * 0.5; }
  Vec3 size() const { return max - min; }
  void add(const Vec3& point) { add(Box{point, point}); }
  void add(const Box& other) {
    for (int axis = 0; axis < 3; ++axis) {
      min[axis] = other.min[axis] < min[axis] ? other.min[axis] : min[axis];
      max[axis] = other.max[axis] > max[axis] ? other.max[axis] : max[axis];
    }
  }
  Box grown(double margin) const { return {min - margin, max + margin}; }
  bool contains(const Vec3& point) const { return touches({point, point}); }
  bool touches(const Box& other) const {
    return min.x <= other.max.x && min.y <= other.max.y && min.z <= other.max.z &&  //
           max.x >= other.min.x && max.y >= other.min.y && max.z >= other.min.z;
  }
  friend bool operator==(const Box&, const Box&) = default;
};

/// A ball. It starts out empty, which a negative radius marks.
struct D3MAP_API Sphere {
  Vec3 center{0};
  double radius = -1;

  bool empty() const { return radius < 0; }
  /// Grows into the smallest sphere that holds both.
  void add(const Sphere& other);
};

/// The points p with normal·p + d = 0, as in `brushDef3`. The normal points out of the solid that the plane bounds.
struct Plane {
  Vec3 normal{0};
  double d = 0;

  /// Positive in front. In world units if the normal has length 1.
  double distance(const Vec3& point) const { return glm::dot(normal, point) + d; }
  Plane flipped() const { return {-normal, -d}; }
  Plane moved(const Vec3& by) const { return {normal, d - glm::dot(normal, by)}; }
  friend bool operator==(const Plane&, const Plane&) = default;
};

/// Takes p to axes·p + origin. The columns of `axes` are the rows of a `rotation` key, and may scale or shear.
struct D3MAP_API Transform {
  Mat3 axes{1};
  Vec3 origin{0};

  Vec3 operator()(const Vec3& point) const { return axes * point + origin; }
  /// The box around the transformed box.
  Box operator()(const Box& box) const;
  /// The plane through the transformed points, with a unit normal that stays on the same side of the solid.
  Plane operator()(const Plane& plane) const;
  /// `inner` first, then this.
  Transform operator*(const Transform& inner) const { return {axes * inner.axes, (*this)(inner.origin)}; }
  /// Not finite if `axes` is singular.
  Transform inverse() const;
  friend bool operator==(const Transform&, const Transform&) = default;
};

/// Positive pitch looks down; yaw runs counter-clockwise from +X, seen from above.
struct Angles {
  double pitch = 0;
  double yaw = 0;
  double roll = 0;
};

/// The columns are forward, left and up. Multiples of 90 degrees give exact results.
D3MAP_API Mat3 to_axes(const Angles& angles);
D3MAP_API Angles to_angles(const Mat3& axes);

}  // namespace d3map
