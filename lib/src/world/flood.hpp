#pragma once

#include "world/interior.hpp"

namespace d3map::world {

/// Whether dmap floods from an entity's origin.
enum class Floods {
  no,
  /// A light whose material is unknown, and so may be fog.
  perhaps,
  yes,
};
Floods floods(Entity entity, const assets::Game& game);

/// Gives the verdict and the leaks, and labels the open leaves 0.
void flood(Interior& interior);

}  // namespace d3map::world
