// Quake's tools and RBDOOM mark the point that a brush entity turns about with an origin brush, not an `origin` key.
#pragma once

#include <optional>
#include <string_view>

#include "d3map/node.hpp"

namespace d3map::geometry {

inline constexpr std::string_view origin_material = "textures/common/origin";

/// Whether any face has the origin material, under RBDOOM's name or Quake's.
bool is_origin_brush(Brush brush);

/// The mean of the centres of the entity's origin brushes' boxes, in its local space. Nothing without such brushes.
std::optional<Vec3> origin_brush_center(Entity entity);

/// The same where the engine heeds it: in a file without `Version`, and not for the world. The engine takes it off
/// the surfaces and adds it to the entity's position, so nothing moves until the entity turns.
std::optional<Vec3> pivot_of(Entity entity);

}  // namespace d3map::geometry
