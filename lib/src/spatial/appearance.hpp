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
  explicit Appearance(const assets::Game* game);

  const assets::Game* game() const { return game_; }
  /// In world space: around its model, else its class's editor box, which does not turn, else the point at its origin.
  /// Nothing if it has neither a model nor an `origin`.
  Box bounds(Entity entity, const Transform& placement) const;
  /// With its skin applied. A catalog has no meshes, but does have their triangle counts.
  void meshes(Entity entity, const Transform& placement, const Viewable::MeshVisitor& visit) const;
  std::size_t triangle_count(Entity entity) const;
  /// Of a material's editor image, in pixels.
  Vec2 image_size(std::string_view material) const;

 private:
  const assets::Game* game_;
  /// The game, unless it has no files to ask about.
  const assets::Game* files_;
};

}  // namespace d3map::spatial
