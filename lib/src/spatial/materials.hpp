// What is known of materials, with or without game data.
#pragma once

#include <optional>
#include <string_view>

#include "assets/game.hpp"
#include "d3map/scene.hpp"

namespace d3map::spatial {

/// Asks the scene's game, or else one that knows only the tool materials. The scene must outlive it.
class Materials {
 public:
  explicit Materials(const Scene& scene);

  /// Takes a lock, so ask once for each name.
  const assets::Material& operator()(std::string_view name) const { return game_->material(name); }

 private:
  std::optional<assets::Game> stand_in_;
  const assets::Game* game_;
};

}  // namespace d3map::spatial
