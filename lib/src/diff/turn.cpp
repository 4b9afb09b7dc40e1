#include "diff/turn.hpp"

#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "base/numbers.hpp"

namespace d3map::diff {

std::optional<Turn> turn_between(const Mat3& before, const Mat3& after) {
  // Editors write a `rotation` with six digits.
  constexpr double slack = 1e-3;
  Turn turn;
  Mat3 was = before, now = after;
  for (int axis = 0; axis < 3; ++axis) {
    turn.scale[axis] = base::rounded(glm::length(after[axis]) / glm::length(before[axis]), 3);
    was[axis] = glm::normalize(was[axis]);
    now[axis] = glm::normalize(now[axis]);
  }
  for (const Mat3& axes : {was, now})
    for (int axis = 0; axis < 3; ++axis)
      if (!(std::abs(glm::dot(axes[axis], axes[(axis + 1) % 3])) < slack)) return std::nullopt;
  const Mat3 rotation = now * glm::transpose(was);
  if (!(glm::determinant(rotation) > 0)) return std::nullopt;

  const glm::dquat quaternion = glm::quat_cast(rotation);
  const Vec3 along(quaternion.x, quaternion.y, quaternion.z), size = glm::abs(along);
  const int largest = size.z >= size.x && size.z >= size.y ? 2 : size.x >= size.y ? 0 : 1;
  const double sign = along[largest] < 0 ? -1 : 1;
  const double radians = 2 * std::atan2(glm::length(along), sign * quaternion.w);
  turn.degrees = base::rounded(std::remainder(glm::degrees(radians), 360), 2);
  if (turn.degrees == -180) turn.degrees = 180;
  if (turn.degrees != 0) turn.axis = glm::normalize(along) * sign;
  return turn.degrees != 0 || turn.scale != Vec3(1) ? std::optional(turn) : std::nullopt;
}

}  // namespace d3map::diff
