// Quake's tools and RBDOOM mark the point that a brush entity turns about with an origin brush, not an `origin` key.
#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "d3map/node.hpp"

namespace d3map::geometry {

inline constexpr std::string_view origin_material = "textures/common/origin";

/// Written as `origin`, which is also what func_godot looks for.
inline constexpr std::string_view quake_origin_material = "textures/origin";

/// Whether a material is declared with the keyword `origin`. Empty where there is no game to ask.
using DeclaresOrigin = std::function<bool(std::string_view material)>;

/// Whether any face has such a material, or the usual one under RBDOOM's name or Quake's.
bool is_origin_brush(Brush brush, const DeclaresOrigin& declares = {});

/// The mean of the centres of the entity's origin brushes' boxes, in its local space. Nothing without such brushes.
std::optional<Vec3> origin_brush_center(Entity entity, const DeclaresOrigin& declares = {});

/// The same where the engine heeds it: in a file without `Version`, and not for the world. The engine takes it off
/// the surfaces and adds it to the entity's position, so nothing moves until the entity turns.
std::optional<Vec3> pivot_of(Entity entity, const DeclaresOrigin& declares = {});

}  // namespace d3map::geometry
