// Why visportals were dropped.
#pragma once

#include <optional>
#include <vector>

#include "world/world.hpp"

namespace d3map::world {

struct WayAround {
  /// Into World::visportals().
  std::size_t visportal;
  /// Where it has the same area on both sides.
  Vec3 start{0};
  /// From the visportal, round the shortest way, and back. Empty for all but the first hundred.
  std::vector<Vec3> loop;
  /// Where the loop gets from the visportal's front to its back.
  Vec3 crossing{0};
  /// It slips past the visportal's own edge.
  bool at_edge = false;
  /// It does so where there is no gap: through the visportal itself, or through a wall, by dmap's tolerances.
  bool by_rounding = false;
  /// Set if there is no other way than through a wall at dmap's grid.
  std::optional<GridFault> grid_fault;
  /// If not at its edge: another visportal whose edge it slips past.
  std::optional<Brush> past;
};

/// One for each visportal that is dropped, wholly or in part, in file order.
std::vector<WayAround> ways_around(const World& world);

}  // namespace d3map::world
