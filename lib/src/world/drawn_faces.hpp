// The brush faces of a map that can fight, sorted by plane, and the brushes that can hide them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/shapes.hpp"
#include "world/box_index.hpp"
#include "world/hull.hpp"

namespace d3map::world {

/// When an entity's brushes are there to be seen.
struct Presence {
  /// A bit for each difficulty or game mode; 0 for never.
  std::uint8_t modes = 0;
  /// It never moves, so what it hides stays hidden.
  bool fixed = false;
};

struct PlacedBrush {
  Brush brush;
  const geometry::BrushShape* shape;
  const geometry::MaterialId* materials;
  /// Null for the identity.
  const Transform* to_world;
  std::uint8_t modes;
  /// As it is placed.
  bool is_upright_box;

  Plane plane(std::size_t face) const {
    return to_world != nullptr ? (*to_world)(shape->sides[face].plane) : shape->sides[face].plane;
  }
  Vec3 place(const Vec3& point) const { return to_world != nullptr ? (*to_world)(point) : point; }
};

struct DrawnFace {
  /// Into DrawnFaces::brushes, which are in file order.
  std::uint32_t brush;
  std::uint32_t face;
};

/// A face with its box, as seen along the axis that its plane faces most.
struct FlatFace {
  Vec2 low;
  Vec2 high;
  DrawnFace face;
};

/// It needs no World, so it can be made while that is. The shapes and the game must outlive it.
class DrawnFaces {
 public:
  /// `presence` is by entity.
  DrawnFaces(const geometry::Shapes& shapes, const assets::Game& game, std::span<const Presence> presence);
  DrawnFaces(const DrawnFaces&) = delete;
  DrawnFaces& operator=(const DrawnFaces&) = delete;

  const PlacedBrush& brush(std::uint32_t number) const { return brushes_[number]; }
  std::size_t plane_count() const { return first_faces_.size() - 1; }
  /// They all face the same way.
  std::span<const FlatFace> on_plane(std::size_t plane) const {
    return std::span(faces_).subspan(first_faces_[plane], first_faces_[plane + 1] - first_faces_[plane]);
  }
  /// The fixed, opaque brushes that the world's tree does not know of. Until `visit` returns false.
  void screens_touching(const Box& box, base::FunctionRef<bool(const PlacedBrush&)> visit) const;

 private:
  void place_brushes(const geometry::Shapes& shapes, const Materials& materials, std::span<const Presence> presence);
  void sort_faces(const geometry::Shapes& shapes, const Materials& materials);

  std::vector<Transform> placements_;  // by entity
  std::vector<PlacedBrush> brushes_;
  std::vector<FlatFace> faces_;
  std::vector<std::uint32_t> first_faces_;
  std::vector<std::uint32_t> screens_;
  BoxIndex screen_index_{std::span<const Box>()};
};

}  // namespace d3map::world
