#include "d3map/camera.hpp"

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/gtc/quaternion.hpp>

#include "math/box_distances.hpp"

namespace d3map {

bool Frustum::contains(const Vec3& point) const {
  return std::all_of(planes.begin(), planes.end(), [&](const Plane& plane) { return plane.distance(point) <= 0; });
}

Overlap Frustum::overlap(const Box& box) const {
  if (box.empty()) return Overlap::outside;
  Overlap result = Overlap::inside;
  for (const Plane& plane : planes) {
    const auto [least, greatest] = math::distances(plane, box);
    if (least > 0) return Overlap::outside;
    if (greatest > 0) result = Overlap::partial;
  }
  return result;
}

Mat3 Camera::axes() const { return glm::mat3_cast(glm::normalize(orientation)); }

void Camera::set_angles(const Angles& angles) { orientation = glm::quat_cast(to_axes(angles)); }

void Camera::look_at(const Vec3& target) {
  const Vec3 way = target - position;
  if (way == Vec3(0)) return;
  set_angles({glm::degrees(std::atan2(-way.z, std::hypot(way.x, way.y))), glm::degrees(std::atan2(way.y, way.x)), 0});
}

double Camera::vertical_fov() const { return glm::degrees(2 * std::atan(std::tan(glm::radians(fov) / 2) / aspect)); }

Mat4 Camera::view_matrix() const {
  const Mat3 frame = axes();
  const Mat3 to_eye = glm::transpose(Mat3(-frame[1], frame[2], -frame[0]));
  Mat4 view(to_eye);
  view[3] = {-(to_eye * position), 1};
  return view;
}

Mat4 Camera::projection_matrix() const {
  return glm::perspectiveRH_NO(glm::radians(vertical_fov()), aspect, near_distance, far_distance);
}

Frustum Camera::frustum() const {
  const Mat3 frame = axes();
  const Vec3 forward = frame[0], left = frame[1], up = frame[2];
  const double half_width = std::tan(glm::radians(fov) / 2), half_height = half_width / aspect;
  const auto side = [&](const Vec3& outward, double slope) {
    return Plane{glm::normalize(outward - slope * forward), 0}.moved(position);
  };
  return {{side(left, half_width), side(-left, half_width), side(-up, half_height), side(up, half_height),
           Plane{-forward, near_distance}.moved(position), Plane{forward, -far_distance}.moved(position)}};
}

}  // namespace d3map
