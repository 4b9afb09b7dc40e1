// A material's stages as one glTF material, and what of them that cannot hold.
#pragma once

#include <array>
#include <optional>
#include <set>

#include "mesh/material_stages.hpp"

namespace d3map::mesh {

enum class Slot { color, normal, specular, roughness, emission };
inline constexpr std::size_t slot_count = 5;

enum class AlphaMode { opaque, mask, blend };

enum class Shortfall { missing_image, generated, animation, layers, blending, deform, polygon_offset, tint };
/// A plural, such as "materials whose animation stands still".
std::string_view describe(Shortfall shortfall);

struct Look {
  struct Texture {
    ImageProgram program;
    Mapping mapping;
  };

  std::array<std::optional<Texture>, slot_count> textures;
  /// Factors, as light.
  Rgba color{1};
  Vec3 emission{0};
  Vec3 specular{0};
  AlphaMode alpha = AlphaMode::opaque;
  double alpha_cutoff = 0.5;
  bool unlit = false;
  /// The roughness texture also holds metalness and occlusion.
  bool physical = false;
  /// An entity's `_color` would change it.
  bool tinted = false;
  std::set<Shortfall> shortfalls;

  std::optional<Texture>& operator[](Slot slot) { return textures[static_cast<std::size_t>(slot)]; }
  const std::optional<Texture>& operator[](Slot slot) const { return textures[static_cast<std::size_t>(slot)]; }
};

/// Without a colour texture if no stage gives one that can be exported.
Look look_of(const assets::Material& material, const MaterialStages& stages);

}  // namespace d3map::mesh
