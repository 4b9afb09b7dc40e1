// What an entity without primitives of its own looks like, and all else that viewables take from the game's data.
#pragma once

#include <string_view>

#include "d3map/scene.hpp"

namespace d3map::assets {
class Game;
}

namespace d3map::spatial {

/// Each function also works without a game, which is null then.
class Appearance {
 public:
  explicit Appearance(const assets::Game* game) : game_(game) {}

  const assets::Game* game() const { return game_; }
  /// In world space: the point at its origin, or nothing if it has no `origin`.
  Box bounds(Entity entity, const Transform& placement) const;
  void meshes(Entity entity, const Transform& placement, const Viewable::MeshVisitor& visit) const;
  std::size_t triangle_count(Entity entity) const;
  /// Of a material's editor image, in pixels.
  Vec2 image_size(std::string_view material) const;

 private:
  const assets::Game* game_;
};

}  // namespace d3map::spatial
