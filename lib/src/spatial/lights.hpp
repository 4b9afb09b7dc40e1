// Which entities give light, and of what kind.
#pragma once

#include <string_view>
#include <vector>

#include "assets/declarations.hpp"
#include "spatial/light_volume.hpp"

namespace d3map::spatial {

/// "plain", "ambient", "blend" or "fog".
std::string_view light_kind_name(assets::LightKind kind);

struct Light : ShapedLight {
  /// The light itself, or what carries it.
  Entity entity;
  /// The class of a light that the entity's class attaches to it; else empty.
  std::string_view attachment;
  std::string_view material;
  /// From the material; from its name if the game data does not have it.
  assets::LightKind kind = assets::LightKind::plain;
  bool casts_shadows = true;
  /// False if it starts switched off, extinguished or hidden.
  bool on = true;
};

struct Lights {
  /// In file order, where they are at the scene's time.
  std::vector<Light> lights;
  /// Lights whose keys enclose no volume.
  std::vector<Entity> shapeless;
  /// Entities that seem to give light, such as torches, but whose size only missing game data could tell.
  std::vector<Entity> unknown;
};

Lights lights_of(const Scene& scene);
Lights lights_of(const Scene& scene, Entity entity);

}  // namespace d3map::spatial
