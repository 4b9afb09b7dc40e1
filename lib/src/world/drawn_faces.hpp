// The brush faces of a map that can fight, sorted by plane, and the brushes that can hide them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/shapes.hpp"
#include "world/box_index.hpp"
#include "world/z_fighting.hpp"

namespace d3map::world {

struct PlacedBrush {
  Brush brush;
  const geometry::BrushShape* shape;
  const geometry::MaterialId* materials;
  /// Null for the identity.
  const Transform* to_world;
  std::uint8_t modes;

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

class DrawnFaces {
 public:
  DrawnFaces(const World& world, std::span<const Presence> presence);

  const PlacedBrush& brush(std::uint32_t number) const { return brushes_[number]; }
  std::size_t plane_count() const { return first_faces_.size() - 1; }
  /// They all face the same way.
  std::span<const DrawnFace> on_plane(std::size_t plane) const {
    return std::span(faces_).subspan(first_faces_[plane], first_faces_[plane + 1] - first_faces_[plane]);
  }
  /// The fixed, opaque brushes that the world's tree does not know of. Until `visit` returns false.
  void screens_touching(const Box& box, base::FunctionRef<bool(const PlacedBrush&)> visit) const;

 private:
  void place_brushes(const World& world, std::span<const Presence> presence);
  void sort_faces(const World& world);

  std::vector<Transform> placements_;  // by entity
  std::vector<PlacedBrush> brushes_;
  std::vector<DrawnFace> faces_;
  std::vector<std::uint32_t> first_faces_;
  std::vector<std::uint32_t> screens_;
  BoxIndex screen_index_{std::span<const Box>()};
};

}  // namespace d3map::world
