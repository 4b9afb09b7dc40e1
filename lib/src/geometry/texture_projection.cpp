#include "geometry/texture_projection.hpp"

#include <cmath>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include "scene/storage.hpp"

namespace d3map::geometry {
namespace {

/// Quake projects along the dominant axis. `right` and `up` are the positive world axes that span the image.
struct ClassicFrame {
  int dominant;
  Vec3 right;
  Vec3 up;

  explicit ClassicFrame(const Vec3& normal) {
    const Vec3 size = glm::abs(normal);
    dominant = size.z >= size.x && size.z >= size.y ? 2 : size.x >= size.y ? 0 : 1;
    right = dominant == 0 ? Vec3(0, 1, 0) : Vec3(1, 0, 0);
    up = dominant == 2 ? Vec3(0, 1, 0) : Vec3(0, 0, 1);
  }

  TextureBasis turned(double degrees) const {
    const Vec3 turn = to_axes({.yaw = degrees})[0];
    return {turn.x * right + turn.y * up, turn.y * right - turn.x * up};
  }
};

Projection from_pixels(const TextureBasis& axes, const Vec2& shift, const Vec2& scale, const Vec2& image_size) {
  // Quake's compilers take a scale of 0 for 1.
  const Vec2 repeat = Vec2(scale.x == 0 ? 1 : scale.x, scale.y == 0 ? 1 : scale.y) * image_size;
  return {axes.s / repeat.x, axes.t / repeat.y, shift / image_size};
}

}  // namespace

Projection Projection::carried_by(const Transform& transform) const {
  const Mat3 dual = glm::transpose(glm::inverse(transform.axes));
  Projection carried{dual * s_axis, dual * t_axis, Vec2(0)};
  carried.offset = offset - carried(transform.origin);
  return carried;
}

TextureBasis matrix_basis(const Vec3& normal) {
  Vec3 n = normal;
  for (int axis = 0; axis < 3; ++axis)
    if (std::abs(n[axis]) < 1e-6) n[axis] = 0;
  const double level = std::sqrt(n.x * n.x + n.y * n.y);
  const Vec3 s = level == 0 ? Vec3(0, 1, 0) : Vec3(-n.y, n.x, 0) / level;
  const double length = glm::length(n);
  return {s, glm::cross(s, length > 0 ? n / length : Vec3(0, 0, 1))};
}

Projection projection_of(const FaceTexture& texture, const Vec3& normal, const Vec2& image_size) {
  if (const auto* valve = std::get_if<ValveTexture>(&texture))
    return from_pixels({valve->u, valve->v}, valve->shift, valve->scale, image_size);
  if (const auto* classic = std::get_if<ClassicTexture>(&texture))
    return from_pixels(ClassicFrame(normal).turned(classic->angle), classic->shift, classic->scale, image_size);
  const auto& [s, t] = std::get<MatrixTexture>(texture);
  const TextureBasis basis = matrix_basis(normal);
  return {s.x * basis.s + s.y * basis.t, t.x * basis.s + t.y * basis.t, {s.z, t.z}};
}

Vec3 texture_space_offset(Brush brush) {
  const scene::PrimitiveRecord& record = scene::record(brush);
  return record.syntax == scene::Syntax::brush_valve ? Vec3(0) : record.file_origin;
}

Projection local_projection(Face face, const Vec2& image_size) {
  return local_projection(face, face.plane().normal, image_size);
}

Projection local_projection(Face face, const Vec3& written_normal, const Vec2& image_size) {
  Projection projection = projection_of(face.texture(), written_normal, image_size);
  projection.offset = projection(texture_space_offset(face.brush()));
  return projection;
}

MatrixTexture to_matrix(const Projection& projection, const Plane& plane) {
  const TextureBasis basis = matrix_basis(plane.normal);
  const double squared = glm::dot(plane.normal, plane.normal);
  const Vec3 foot = squared > 0 ? plane.normal * (-plane.d / squared) : Vec3(0);
  const auto row = [&](const Vec3& axis, double offset) {
    const double s = glm::dot(axis, basis.s), t = glm::dot(axis, basis.t);
    return Vec3(s, t, offset + glm::dot(axis - s * basis.s - t * basis.t, foot));
  };
  return {row(projection.s_axis, projection.offset.x), row(projection.t_axis, projection.offset.y)};
}

ValveTexture to_valve(const Projection& projection, const Vec2& image_size) {
  const auto length_of = [](const Vec3& axis, double pixels) {
    return axis == Vec3(0) ? 1 / pixels : glm::length(axis);
  };
  const Vec2 length(length_of(projection.s_axis, image_size.x), length_of(projection.t_axis, image_size.y));
  return {projection.s_axis / length.x, projection.t_axis / length.y, projection.offset * image_size, 0,
          1.0 / (length * image_size)};
}

std::optional<ClassicTexture> to_classic(const Projection& projection, const Plane& plane, const Vec2& image_size) {
  const ClassicFrame frame(plane.normal);
  if (plane.normal[frame.dominant] == 0) return std::nullopt;
  const Vec2 slope =
      Vec2(projection.s_axis[frame.dominant], projection.t_axis[frame.dominant]) / plane.normal[frame.dominant];
  const Vec3 s = projection.s_axis - slope.x * plane.normal, t = projection.t_axis - slope.y * plane.normal;
  const double lengths = glm::length(s) * glm::length(t);
  if (lengths == 0 || std::abs(glm::dot(s, t)) > 1e-9 * lengths) return std::nullopt;
  const double angle = glm::degrees(std::atan2(glm::dot(s, frame.up), glm::dot(s, frame.right)));
  return ClassicTexture{(projection.offset - slope * plane.d) * image_size, angle,
                        1.0 / (Vec2(glm::length(s), glm::dot(t, frame.turned(angle).t)) * image_size)};
}

}  // namespace d3map::geometry
