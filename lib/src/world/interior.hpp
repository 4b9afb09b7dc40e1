#pragma once

#include <optional>
#include <span>
#include <vector>

#include "world/hull.hpp"
#include "world/openings.hpp"
#include "world/tree.hpp"
#include "world/world.hpp"

namespace d3map::world {

/// What a World holds.
struct Interior {
  const geometry::Shapes& shapes;
  const assets::Game& game;
  Materials materials;
  std::vector<HullBrush> hull;
  bool has_meshes = false;
  /// Unless the map is sealed, all open leaves are labelled 0.
  Tree tree;
  std::vector<Opening> openings;

  Verdict verdict = Verdict::too_complex;
  std::vector<Leak> leaks;
  std::vector<OriginTie> origin_ties;

  std::size_t area_count = 0;
  std::vector<Portal> portals;
  std::vector<Visportal> visportals;
  /// By opening: whether a visportal lies in it.
  std::vector<bool> blocked;
  /// By visportal: if it is dropped, wholly or in part, the largest opening that it lies in.
  std::vector<std::optional<OpeningIndex>> dropped_at;
};

/// See World::space_before().
Space space_before(const Tree& tree, std::span<const Vec3> polygon, const Vec3& normal);

}  // namespace d3map::world
