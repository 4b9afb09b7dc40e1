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

struct Facet {
  Plane plane;
  geometry::Projection projection;
  /// Around the face's polygon.
  Sphere extent;
};

struct Content {
  /// Equal for primitives that can have the same form: their kind and their counts.
  std::uint64_t structure = 0;
  /// Equal for primitives with the same materials, in any order.
  std::uint64_t palette = 0;
  /// Never empty: a brush that encloses nothing gets a point.
  Box bounds;
  Vec3 local_center{0};
  /// Of a brush, without the faces that do not touch it, which editors drop.
  std::vector<Facet> facets;
  /// Of a patch or a mesh.
  std::vector<Vertex> points;
  /// One for each facet or polygon; one for a patch.
  std::vector<std::string_view> materials;
};

/// The entity's placement; only its origin if that flattens the entity.
Transform invertible_placement(Entity entity);

Content content_of(Primitive primitive, const Transform& to_world, const assets::Game& game,
                   geometry::BrushShaper& shaper);

/// Equal for primitives with exactly the same numbers and materials, however they are spelled.
std::uint64_t hash_values(Primitive primitive);

/// Whether `motion` takes the old primitive to the new one, within tolerance.
bool same_form(const Content& before, const Content& after, const Transform& motion);

struct Retexturing {
  std::vector<MaterialChange> materials;
  std::size_t realigned = 0;

  bool any() const { return !materials.empty() || realigned > 0; }
};

/// Over the faces that lie on the same plane after `motion`. A texture may follow the motion or stay behind, as it
/// does with and without an editor's texture lock.
Retexturing compare_textures(const Content& before, const Content& after, const Transform& motion);

}  // namespace d3map::diff
