// The shapes of lights, from their keys.
#pragma once

#include <optional>
#include <string_view>

#include "base/function_ref.hpp"
#include "d3map/scene.hpp"

namespace d3map::spatial {

enum class LightShape { point, projected, parallel };
std::string_view to_string(LightShape shape);

using KeyLookup = base::FunctionRef<std::optional<std::string_view>(std::string_view key)>;

struct ShapedLight {
  LightShape shape = LightShape::point;
  LightVolume volume;
  /// Where its shading and shadows come from.
  Vec3 source{0};
};

/// In world space. Nothing if the keys enclose no volume.
std::optional<ShapedLight> shape_light(KeyLookup keys, const Transform& to_world, Profile profile);

}  // namespace d3map::spatial
