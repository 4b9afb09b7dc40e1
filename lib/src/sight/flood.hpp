#pragma once

#include <optional>
#include <vector>

#include "sight/reach.hpp"

namespace d3map::sight {

struct TilePlaces {
  int x;
  int y;
  /// Not yet ranked.
  std::vector<Place> places;
};

std::uint64_t tile_key(int x, int y);

struct Starts {
  std::vector<Vec3> certain;
  std::vector<Vec3> presumed;
};

/// Moves the player everywhere that he can get to from the points. Nothing if that passes the limits.
std::optional<std::vector<TilePlaces>> flood(const Scenery& scenery, const Starts& starts, Gait gait);

}  // namespace d3map::sight
