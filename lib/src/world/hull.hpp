// The brushes that dmap divides space by.
#pragma once

#include <span>
#include <vector>

#include "assets/declarations.hpp"
#include "geometry/shapes.hpp"

namespace d3map::assets {
class Game;
}

namespace d3map::world {

/// What the game says of each material of a map.
class Materials {
 public:
  Materials(const geometry::Shapes& shapes, const assets::Game& game);

  const assets::Material& operator[](geometry::MaterialId id) const { return *materials_[id]; }
  bool is_portal(geometry::MaterialId id) const { return (*this)[id].contents.has(assets::Content::area_portal); }
  /// The first face that keeps the brush from sealing, were it in the world. Most engines overlook the first face.
  std::optional<std::size_t> leaky_face(Brush brush) const;
  bool is_visportal(Brush brush) const;

 private:
  const geometry::Shapes& shapes_;
  std::vector<const assets::Material*> materials_;
  std::size_t first_tested_face_;
};

/// A world brush that seals, is a visportal, or both.
struct HullBrush {
  Brush brush;
  const geometry::BrushShape* shape;
  /// From its shape to the world: not zero if it comes from a `func_group`.
  Vec3 offset;
  bool seals;
  bool is_visportal;
};

/// The first entity, or a group that the engine moves into it.
bool is_part_of_world(Entity entity);

/// In file order, without those that dmap drops.
std::vector<HullBrush> hull_brushes(const geometry::Shapes& shapes, const Materials& materials);

/// Faces that are no further apart than twice this are on one plane to dmap, so they fit.
inline constexpr double fit_margin = 0.005;

/// The first sealing brush that the point is in or on. dmap's tolerances can leave open space there.
std::optional<Brush> sealing_brush_at(std::span<const HullBrush> brushes, const Vec3& point);

/// Most brushes are, and then the rectangle of a side is known without reading its corners.
bool is_upright_box(const geometry::BrushShape& shape);
Box side_of_box(const Box& box, const Vec3& normal);

/// In world space.
void side_polygon(const HullBrush& brush, const geometry::Side& side, geometry::Polygon& polygon);

}  // namespace d3map::world
