// What a primitive is in the world, apart from how the file spells it.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "diff/diff.hpp"
#include "geometry/brush_shape.hpp"
#include "geometry/texture_projection.hpp"

namespace d3map::diff {

/// Surfaces closer than this are in the same place, as they are to dmap.
inline constexpr double distance_tolerance = 0.01;
/// In pixels. Large, so that no real shift is taken for a whole repeat.
inline constexpr Vec2 unknown_image_size{2048, 2048};

struct Facet {
  Plane plane;
  geometry::Projection projection;
  /// Around the face's polygon.
  Sphere extent;
  /// Among the brush's faces.
  std::size_t face = 0;
  /// The face counts in pixels of an image whose size nobody knows.
  bool size_unknown = false;
};

/// Where the sizes of images come from.
struct Images {
  const assets::Game& game;
  /// For those that the game lacks.
  std::optional<Vec2> stand_in;
};

struct Content {
  /// Equal for primitives that can have the same form: their kind, and how their points are joined.
  std::uint64_t structure = 0;
  /// Equal for primitives with the same materials, in any order.
  std::uint64_t palette = 0;
  /// Never empty: a brush that encloses nothing gets a point.
  Box bounds;
  Vec3 local_center{0};
  /// Of a brush: the mean of its facets' centres, which turns with it as the centre of its bounds does not.
  Vec3 middle{0};
  /// Of a brush, without the faces that miss it or only graze it. Editors drop those, and rounding makes them.
  std::vector<Facet> facets;
  /// The planes of those other faces.
  std::vector<Plane> spare_planes;
  /// Of a patch or a mesh.
  std::vector<Vertex> points;
  /// One for each facet or polygon; one for a patch.
  std::vector<std::string_view> materials;
};

/// The entity's placement, turning about its origin brush if it has one; only its origin if that flattens the entity.
Transform invertible_placement(Entity entity);

Content content_of(Primitive primitive, const Transform& to_world, const Images& images, geometry::BrushShaper& shaper);

/// Equal for primitives with exactly the same numbers and materials, however they are spelled.
std::uint64_t hash_values(Primitive primitive);

/// Whether `motion` takes the old primitive to the new one, within tolerance.
bool same_form(const Content& before, const Content& after, const Transform& motion);

/// The rotation and shift that take the old primitive to the new one, if its faces or points have kept their order.
std::optional<Transform> turning_motion(const Content& before, const Content& after);

/// The facet that lies on the plane. Editors mostly keep the order, so the search starts at `hint`.
std::optional<std::size_t> facet_on(const Plane& plane, const Content& content, std::size_t hint);

bool same_material(std::string_view a, std::string_view b);
/// Whether the texture of `before`, carried along by `motion`, lies as that of `after` does, but for whole repeats.
bool aligned(const Facet& before, const Facet& after, const Transform& motion);
bool aligned(const std::vector<Vertex>& before, const std::vector<Vertex>& after);

struct Retexturing {
  std::vector<MaterialChange> materials;
  std::size_t realigned = 0;

  bool any() const { return !materials.empty() || realigned > 0; }
};

/// Over the faces that lie on the same plane after `motion`. A texture may follow the motion or stay behind, as it
/// does with and without an editor's texture lock.
Retexturing compare_textures(const Content& before, const Content& after, const Transform& motion);

}  // namespace d3map::diff
