// The surfaces that a plan of the level is drawn from, in world space.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "d3map/scene.hpp"
#include "geometry/shapes.hpp"
#include "level/level_state.hpp"
#include "world/world.hpp"

namespace d3map::report {

/// The page's script knows these numbers.
enum class FacetKind : std::uint8_t { structure, detail, door, water, sky, tool };

/// A convex polygon that faces the space where the game is played.
struct Facet {
  /// Into FloorPlan::points, clockwise seen from the front.
  std::uint32_t first_point = 0;
  std::uint32_t point_count = 0;
  Vec3 normal{0};
  /// In square units.
  double size = 0;
  /// The Node::id() of its viewable.
  std::uint32_t node = 0;
  /// Its numbers in the file. An entity's model has no primitive.
  std::uint32_t entity = 0;
  std::optional<std::uint32_t> primitive;
  /// Nothing for a facet of a model file.
  std::optional<geometry::MaterialId> material;
  std::optional<world::AreaId> area;
  FacetKind kind = FacetKind::detail;
  /// A roof, a beam or a lintel: seen from above, it would hide the floor that matters.
  bool overhead = false;

  /// Level enough to stand on, by the engine's measure.
  bool is_floor() const { return normal.z > 0.7; }
};

struct FloorPlan {
  /// In the file order of their nodes.
  std::vector<Facet> facets;
  /// The sky, and brushes of tool materials such as clip, which only the 3D view shows.
  std::vector<Facet> undrawn;
  std::vector<Vec3> points;
  Box bounds;
  /// How many of the smallest facets were left out, to keep a page small and quick.
  std::size_t omitted = 0;

  std::span<const Vec3> polygon(const Facet& facet) const {
    return {points.data() + facet.first_point, facet.point_count};
  }
};

/// Without the outer hull and decals.
FloorPlan make_floor_plan(const LevelState& level);

}  // namespace d3map::report
