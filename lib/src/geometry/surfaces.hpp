#pragma once

#include <string_view>

#include "base/function_ref.hpp"
#include "d3map/node.hpp"
#include "geometry/brush_shape.hpp"

namespace d3map::geometry {

/// The size in pixels of a material's editor image. Only classic and Valve faces ask.
using ImageSizes = base::FunctionRef<Vec2(std::string_view material)>;

/// A primitive's triangles in its entity's local space: a surface for each face with a polygon, for a patch, or for
/// each polygon of a mesh. `part` is the face's or polygon's index.
void for_each_surface(Primitive primitive, ImageSizes image_size,
                      base::FunctionRef<void(const Surface& surface, std::size_t part)> visit);

/// Averages the triangles' normals at each vertex, weighted by area.
void compute_normals(Surface& surface);

/// The box around the primitive's surface under the transform; empty if it has none.
Box primitive_bounds(Primitive primitive, const Transform& transform, BrushShaper& shaper);

}  // namespace d3map::geometry
