// dmap's verdict on a map, and its areas and portals, without compiling it. All coordinates are in world space.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "d3map/measure.hpp"
#include "geometry/polygon.hpp"
#include "world/tie.hpp"

namespace d3map::assets {
class Game;
}
namespace d3map::geometry {
class Shapes;
}

namespace d3map::world {

/// From 0. The numbers are the same on every run, but are not dmap's.
using AreaId = std::uint32_t;

enum class Space {
  /// In a sealing brush.
  solid,
  /// The void, or a closed room without an entity, which dmap fills.
  outside,
  /// Where the game is played. On a leaking map, what would be so with the holes closed. If that leaves nothing,
  /// everything that is not solid.
  open,
};

/// A visportal that divides two areas. One brush can give several.
struct Portal {
  Brush brush;
  /// The whole side of the brush, clockwise seen from `front`.
  geometry::Polygon polygon;
  /// Faces `front`.
  Plane plane;
  AreaId front = 0;
  AreaId back = 0;
};

enum class VisportalState {
  working,
  /// The same area lies on both sides: see way_around().
  dropped,
  /// Nowhere has it open space on both sides.
  useless,
  /// Other visportals are used wherever it could be.
  superseded,
};

/// What became of a visportal brush of the world.
struct Visportal {
  Brush brush;
  VisportalState state = VisportalState::useless;
  /// The portal side that counts: its index among the brush's faces, its polygon and its plane.
  std::size_t face = 0;
  geometry::Polygon polygon;
  Plane plane;
  /// How many portal sides reach open space.
  std::size_t open_sides = 0;
  /// It works, but elsewhere on its face it has one area on both sides, of which The Dark Mod's dmap warns.
  bool partly_dropped = false;
  /// An earlier visportal that covers some of the same opening.
  std::optional<Brush> overlaps;

  /// Whether the point lies over or under the polygon when that is widened by the margin.
  bool covers(const Vec3& point, double margin) const;
};

/// A hole in the hull.
struct Gap {
  /// A point in the hole.
  Vec3 position{0};
  Box bounds;
  /// The middle of its largest part. `position` is that of the whole, and may touch a brush that stands in it.
  Vec3 widest{0};
};

/// A place where dmap cuts along its grid twice, and so joins the two sides of a wall.
struct GridFault {
  /// On the plane of the grid.
  Vec3 position{0};
  /// The axis that the plane faces.
  int axis = 0;
};

struct Leak {
  /// The entity in the void, or the one nearest to the gap.
  Entity entity;
  /// Nothing if the entity itself is in the void.
  std::optional<Gap> gap;
  /// From the outside to the entity, as in a pointfile. Empty for all but the first few entities in the void.
  std::vector<Vec3> path;
  /// Set if the entity has no other way out. The gap is then no hole, but only the narrowest place of that way.
  std::optional<GridFault> grid_fault;
};

/// An entity that floods, and whose origin is exactly between a wall and the void. dmap puts it on the side that the
/// plane faces, so turning or mirroring the map can make or mend a leak.
struct OriginTie {
  Entity entity;
  /// As the map is now. Otherwise it counts as in the wall.
  bool in_void = false;
  /// The origin is on a slanted plane, where dmap's rounding may choose the other side.
  bool slanted = false;
};

struct Interior;

/// It never changes, and any thread may use it. It does not follow edits of the map. The shapes and the game must
/// outlive it.
class World {
 public:
  World(const geometry::Shapes& shapes, const assets::Game& game);
  World(World&&) noexcept;
  ~World();

  const geometry::Shapes& shapes() const;
  const Map& map() const;
  const assets::Game& game() const;

  Verdict verdict() const;
  bool sealed() const { return verdict() == Verdict::sealed; }
  /// Holes, then entities in the void. On a sealed map these are the leaks that there would be if no light of an
  /// unknown material were fog.
  std::span<const Leak> leaks() const;
  /// In file order.
  std::span<const OriginTie> origin_ties() const;
  /// How many materials of sealing brushes are not declared, and were taken for opaque.
  std::size_t assumed_materials() const;

  /// Whether the world has polygon meshes that RBDOOM's dmap divides space by. They are left out here, so a leak or a
  /// way around a visportal may not be one.
  bool has_meshes() const;

  /// There are no areas, portals or visportals unless the map is sealed. See also areas.hpp and doors.hpp.
  std::size_t area_count() const;
  /// In the file order of their brushes.
  std::span<const Portal> portals() const;
  std::span<const Visportal> visportals() const;

  /// As in dmap, a point on a floor is above it, and one on a ceiling is in it.
  Space space_at(const Vec3& point, Tie tie = Tie::front) const;
  std::optional<AreaId> area_at(const Vec3& point) const;
  /// Sorted. A box that only touches an area, as a wall's does, counts. For a viewable, pass its bounds.
  std::vector<AreaId> areas_touching(const Box& box) const;

  /// The most open space that lies just in front of any part of a convex polygon, such as a brush's face.
  Space space_before(std::span<const Vec3> polygon, const Vec3& normal) const;
  /// The area that lies just in front of the largest part of it.
  std::optional<AreaId> area_before(std::span<const Vec3> polygon, const Vec3& normal) const;
  /// Its parts, all convex, that have at least this much of an opening in front of them.
  std::vector<geometry::Polygon> parts_before(std::span<const Vec3> polygon, const Vec3& normal, Space least) const;

  /// For this module.
  const Interior& interior() const { return *interior_; }

 private:
  std::unique_ptr<Interior> interior_;
};

}  // namespace d3map::world
