// Everything in a level that can be seen or bumped into, as the level starts. All queries are in world space.
#pragma once

#include <deque>
#include <span>
#include <vector>

#include "geometry/shapes.hpp"
#include "geometry/texture_projection.hpp"
#include "sight/triangle_mesh.hpp"

namespace d3map::sight {

/// An entity whose shape is known.
struct Body {
  const game::Spawn* spawn = nullptr;
  Roles role = 0;
  std::uint8_t modes = 0;
  /// The traits that its materials can have. One that is not solid lacks those of collision.
  Traits allowed = 0xFFFF;
  /// What its surfaces do, all together.
  Traits traits = 0;
  bool is_turned = false;
  Transform to_world;
  Transform to_local;
  Box bounds;
  std::uint32_t first_piece = 0;
  std::uint32_t piece_count = 0;
};

/// A brush, a patch, a polygon mesh or a model, in its place.
struct Piece {
  Box bounds;
  const Body* body;
  /// The primitive, or the entity that shows the model or another entity's primitives.
  Node node;
  /// Of all its surfaces together.
  Traits traits = 0;
  /// These two for a brush, or else `mesh`. They are in the body's own space.
  const geometry::BrushShape* shape = nullptr;
  const geometry::MaterialId* materials = nullptr;
  const TriangleMesh* mesh = nullptr;
};

/// A brush's face or a triangle. It lasts only for the call that it is passed to.
struct Facet {
  /// Clockwise seen from the front.
  std::span<const Vec3> points;
  /// With a unit normal.
  Plane plane;
  Look look;
  /// The index of the face or the triangle.
  std::size_t part;
};

/// Selects the surfaces that have one of the traits, on bodies with one of the roles.
struct Filter {
  Traits traits;
  Roles roles = role::any;
  const Body* except = nullptr;
  const Piece* except_piece = nullptr;

  bool admits(const Piece& piece) const {
    return (piece.traits & traits) != 0 && (piece.body->role & roles) != 0 && piece.body != except &&
           &piece != except_piece;
  }
};

/// Where a line meets a piece. A brush is met only from outside, a triangle from either side.
struct Crossing {
  const Piece* piece;
  /// Distances from the line's start. They are equal for a triangle.
  double enter;
  double leave;
};

/// An entity that has, or may have, a model whose triangles are not to be had.
struct Unknown {
  Entity entity;
  /// Its bounds from a catalog, or else its origin.
  Box core;
  /// How far beyond `core` a model of its kind may be expected to reach.
  double radius;
};

/// It never changes, and any thread may use it. What it is made from must outlive it, and the map's patches must be
/// within the limit on vertices.
class Scenery {
 public:
  Scenery(const geometry::Shapes& shapes, const assets::Game& game, std::span<const game::Spawn> spawns);
  Scenery(const Scenery&) = delete;
  Scenery& operator=(const Scenery&) = delete;

  Profile profile() const { return profile_; }
  std::span<const game::Spawn> spawns() const { return spawns_; }
  /// In file order.
  std::span<const Body> bodies() const { return bodies_; }
  /// Null if the entity is not there, or its shape is not known.
  const Body* body_of(Entity entity) const;
  std::span<const Piece> pieces() const { return pieces_; }
  std::span<const Piece> pieces(const Body& body) const { return pieces().subspan(body.first_piece, body.piece_count); }
  std::span<const Unknown> unknowns() const { return unknowns_; }
  Look look(const Piece& brush, std::size_t face) const;

  /// The pieces whose bounds touch the box, until `visit` returns false. Returns whether it never did.
  bool touching(const Box& box, const Filter& filter, base::FunctionRef<bool(const Piece&)> visit) const;
  /// The same for a piece's facets that have one of the traits. Some that miss the box may be among them.
  bool facets(const Piece& piece, const Box& box, Traits wanted, base::FunctionRef<bool(const Facet&)> visit) const;
  /// From world space.
  geometry::Projection projection(const Piece& piece, const Facet& facet) const;

  std::optional<Crossing> first(const Vec3& from, const Vec3& to, const Filter& filter) const;
  /// Any piece on the line, or null.
  const Piece* blocker(const Vec3& from, const Vec3& to, const Filter& filter) const;
  std::optional<Crossing> cross(const Piece& piece, const Vec3& from, const Vec3& to, Traits wanted) const;
  /// A brush in which the point lies at least so deep, or null.
  const Piece* brush_around(const Vec3& point, double depth, const Filter& filter) const;

  /// One that may reach the box, if its radius is scaled by `share`. Null if there is none.
  const Unknown* unknown_near(const Box& box, double share = 1, std::optional<Entity> except = {}) const;

 private:
  class Builder;

  Profile profile_;
  std::span<const game::Spawn> spawns_;
  /// By geometry::MaterialId.
  std::vector<Look> looks_;
  std::deque<TriangleMesh> meshes_;
  std::vector<Body> bodies_;
  /// By entity; null for one without a body.
  std::vector<const Body*> by_entity_;
  std::vector<Piece> pieces_;
  std::vector<Unknown> unknowns_;
  spatial::Bvh piece_index_;
  spatial::Bvh unknown_index_;
};

}  // namespace d3map::sight
