#pragma once

#include "assets/game.hpp"
#include "geometry/pivot.hpp"

namespace d3map::game {

/// `game` may be null, and must outlive the result.
inline geometry::DeclaresOrigin origin_materials(const assets::Game* game) {
  if (game == nullptr) return {};
  return [game](std::string_view name) { return game->material(name).contents.has(assets::Content::origin); };
}

}  // namespace d3map::game
