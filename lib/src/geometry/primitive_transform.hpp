#pragma once

#include "d3map/map.hpp"

namespace d3map::geometry {

/// Rewrites the primitive's numbers so that each local point p comes to lie at `local(p)`, with its texture
/// coordinates, once the primitive is read under the origin `file_origin`. The caller then makes that true, by
/// setting the entity's `origin` or by reparenting. Mirroring keeps faces facing outward.
/// Fails, and changes nothing, if the transform is singular or a classic face cannot express the result.
Status transform_primitive(Map& map, Primitive primitive, const Transform& local, const Vec3& file_origin);

}  // namespace d3map::geometry
