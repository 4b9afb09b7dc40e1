// From a viewable's surfaces to the triangles of a mesh.
#pragma once

#include <glm/ext/vector_float4.hpp>
#include <vector>

#include "mesh/mesh_model.hpp"

namespace d3map::mesh {

struct SurfaceFit {
  /// See PlacedEntity::to_shape.
  Transform to_shape;
  Vec2 uv_scale{1};
  /// Whole repeats of a texture are dropped, to spare the precision of floats, unless a stage scales them.
  bool keeps_repeats = false;
  /// Along the normals, in units.
  double lift = 0;
};

/// Leaves out triangles without area.
void append_surface(Triangles& run, const Surface& surface, const SurfaceFit& fit);

/// One for each vertex, as glTF has them: toward +u, with `w` such that the bitangent points up the image.
std::vector<glm::vec4> tangents_of(const Triangles& run);

}  // namespace d3map::mesh
