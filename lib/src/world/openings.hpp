// The openings between neighbouring leaves that are not solid: what dmap's source calls portals.
#pragma once

#include <glm/ext/vector_float3.hpp>
#include <limits>
#include <vector>

#include "d3map/map.hpp"
#include "world/budget.hpp"
#include "world/tree.hpp"

namespace d3map::world {

/// The root stands for all that is beyond the tree's box, since it is no leaf where there are openings.
inline constexpr NodeIndex beyond = 0;
inline constexpr PlaneId no_plane = std::numeric_limits<PlaneId>::max();

/// In single precision, as there are many.
struct Opening {
  /// At the sides of the tree's box this is `beyond`, and the plane is `no_plane`.
  NodeIndex front;
  NodeIndex back;
  PlaneId plane;
  float area;
  glm::vec3 middle;
  glm::vec3 low;
  glm::vec3 high;

  Vec3 center() const { return middle; }
  Box bounds() const { return {low, high}; }
  NodeIndex other(NodeIndex leaf) const { return leaf == front ? back : front; }
};
using OpeningIndex = std::uint32_t;

/// The solid leaves must have been labelled.
std::vector<Opening> find_openings(const Tree& tree, Profile profile, Budget& budget);

}  // namespace d3map::world
