#pragma once

#include <array>
#include <glm/ext/matrix_double4x4.hpp>
#include <glm/ext/quaternion_double.hpp>

#include "d3map/math.hpp"

namespace d3map {

using Mat4 = glm::dmat4;
using Quaternion = glm::dquat;

enum class Overlap { outside, partial, inside };

/// A convex volume behind six planes with unit normals that point out of it.
struct D3MAP_API Frustum {
  std::array<Plane, 6> planes;

  bool contains(const Vec3& point) const;
  /// `outside` only if the box lies wholly in front of one plane, so a box that just misses a corner is `partial`.
  Overlap overlap(const Box& box) const;
};

/// Unrotated, it looks along +X with +Z up, as entities do.
struct D3MAP_API Camera {
  Vec3 position{0};
  Quaternion orientation{1, 0, 0, 0};
  /// Horizontal, in degrees.
  double fov = 90;
  /// Width over height.
  double aspect = 4.0 / 3;
  double near_distance = 3;
  /// The default spans the largest world from corner to corner.
  double far_distance = 500000;

  /// The columns are forward, left and up.
  Mat3 axes() const;
  Angles angles() const { return to_angles(axes()); }
  void set_angles(const Angles& angles);
  /// Turns towards the point, without roll. Does nothing if it is the camera's own position.
  void look_at(const Vec3& target);
  double vertical_fov() const;

  /// OpenGL's conventions: the eye looks along -Z with +Y up, and clip space runs from -1 to 1.
  Mat4 view_matrix() const;
  Mat4 projection_matrix() const;
  /// The planes are left, right, bottom, top, near and far.
  Frustum frustum() const;
};

}  // namespace d3map
