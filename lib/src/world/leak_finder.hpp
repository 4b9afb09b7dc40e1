// Says where a map leaks. dmap only knows that it does.
#pragma once

#include <span>
#include <vector>

#include "world/openings.hpp"
#include "world/world.hpp"

namespace d3map::world {

/// An entity that floods.
struct Occupant {
  Entity entity;
  Vec3 origin;
  NodeIndex leaf;
};

struct LeakReport {
  std::vector<Leak> leaks;
  /// The leaves that would be sealed in if the gaps were closed.
  std::vector<NodeIndex> inside;
};

/// Those occupants that have walls around them are taken to be where the mapper wants them, and the gaps are the
/// least that must be closed to seal them in. All others are in the void. Each must be able to reach `beyond`.
LeakReport find_leaks(const Tree& tree, std::span<const Opening> openings, std::span<const Occupant> escaping);

}  // namespace d3map::world
