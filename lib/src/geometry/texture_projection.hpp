// Every kind of face reduces to two linear functions from a point to its texture coordinates.
#pragma once

#include <optional>

#include "d3map/node.hpp"

namespace d3map::geometry {

/// s = s_axis·p + offset.x and t = t_axis·p + offset.y, in repeats; t runs down the image.
struct Projection {
  Vec3 s_axis{0};
  Vec3 t_axis{0};
  Vec2 offset{0};

  Vec2 operator()(const Vec3& point) const { return Vec2(glm::dot(s_axis, point), glm::dot(t_axis, point)) + offset; }
  /// The projection that gives `transform(p)` the coordinates that this one gives p.
  Projection carried_by(const Transform& transform) const;
};

/// RBDOOM's stand-in for an image that it cannot find, in pixels.
inline constexpr Vec2 fallback_image_size{32, 32};

/// In the space of the texture formula. `image_size` is in pixels, and means nothing to a matrix.
Projection projection_of(const FaceTexture& texture, const Vec3& normal, const Vec2& image_size);
/// What is added to an entity-local point before the formula of the brush's faces applies.
Vec3 texture_space_offset(Brush brush);
/// From the entity's local space.
Projection local_projection(Face face, const Vec2& image_size = fallback_image_size);
/// For a caller that has read the plane already.
Projection local_projection(Face face, const Vec3& written_normal, const Vec2& image_size);

/// The numbers that give the projection on a plane of the same space. Off the plane they may differ.
MatrixTexture to_matrix(const Projection& projection, const Plane& plane);
/// Exact unless an axis is zero.
ValveTexture to_valve(const Projection& projection, const Vec2& image_size);
/// Nothing if the projection is sheared or collapsed when seen along the plane's dominant axis.
std::optional<ClassicTexture> to_classic(const Projection& projection, const Plane& plane, const Vec2& image_size);

/// The axes S and T that a matrix's columns refer to.
struct TextureBasis {
  Vec3 s;
  Vec3 t;
};
TextureBasis matrix_basis(const Vec3& normal);

}  // namespace d3map::geometry
