#include "d3map/math.hpp"

#include <cmath>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

namespace d3map {
namespace {

struct SineAndCosine {
  double sine;
  double cosine;
};

SineAndCosine sine_and_cosine(double degrees) {
  int quarter_turns = 0;
  const double rest = glm::radians(std::remquo(degrees, 90.0, &quarter_turns));
  const double sine = std::sin(rest), cosine = std::cos(rest);
  switch (quarter_turns & 3) {
    case 0: return {sine, cosine};
    case 1: return {cosine, -sine};
    case 2: return {-sine, -cosine};
    default: return {-cosine, sine};
  }
}

}  // namespace

void Sphere::add(const Sphere& other) {
  if (other.empty()) return;
  const double apart = glm::distance(center, other.center);
  if (empty() || apart + radius <= other.radius) {
    *this = other;
  } else if (apart + other.radius > radius) {
    const double merged = (apart + radius + other.radius) / 2;
    center += (other.center - center) * ((merged - radius) / apart);
    radius = merged;
  }
}

Box Transform::operator()(const Box& box) const {
  if (box.empty()) return {};
  Box result{origin, origin};
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 low = axes[axis] * box.min[axis], high = axes[axis] * box.max[axis];
    result.min += glm::min(low, high);
    result.max += glm::max(low, high);
  }
  return result;
}

Plane Transform::operator()(const Plane& plane) const {
  const Vec3 normal = glm::transpose(glm::inverse(axes)) * plane.normal;
  const double length = glm::length(normal);
  return Plane{normal / length, plane.d / length}.moved(origin);
}

Transform Transform::inverse() const {
  const Mat3 back = glm::inverse(axes);
  return {back, -(back * origin)};
}

Mat3 to_axes(const Angles& angles) {
  const auto [sp, cp] = sine_and_cosine(angles.pitch);
  const auto [sy, cy] = sine_and_cosine(angles.yaw);
  const auto [sr, cr] = sine_and_cosine(angles.roll);
  const Mat3 axes{Vec3{cp * cy, cp * sy, -sp},  //
                  Vec3{sr * sp * cy - cr * sy, sr * sp * sy + cr * cy, sr * cp},
                  Vec3{cr * sp * cy + sr * sy, cr * sp * sy - sr * cy, cr * cp}};
  return axes + 0.0;  // no negative zeros
}

Angles to_angles(const Mat3& axes) {
  const double level = std::hypot(axes[0].x, axes[0].y);
  const double pitch = glm::degrees(std::atan2(-axes[0].z, level));
  // Straight up or down, yaw and roll turn about the same axis; all of the turn is given to yaw.
  if (level < 1e-12) return {pitch, glm::degrees(std::atan2(-axes[1].x, axes[1].y)), 0};
  return {pitch, glm::degrees(std::atan2(axes[0].y, axes[0].x)), glm::degrees(std::atan2(axes[1].z, axes[2].z))};
}

}  // namespace d3map
