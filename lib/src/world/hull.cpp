#include "world/hull.hpp"

#include <algorithm>

#include "assets/game.hpp"
#include "base/profile_facts.hpp"
#include "scene/placement.hpp"

namespace d3map::world {

Materials::Materials(const geometry::Shapes& shapes, const assets::Game& game)
    : shapes_(shapes), first_tested_face_(facts::tests_first_face_for_opacity(game.profile()) ? 0 : 1) {
  for (const std::string_view name : shapes.materials()) materials_.push_back(&game.material(name));
}

std::optional<std::size_t> Materials::leaky_face(Brush brush) const {
  const std::span<const geometry::MaterialId> ids = shapes_.materials(brush);
  for (std::size_t face = first_tested_face_; face < ids.size(); ++face)
    if (!(*this)[ids[face]].seals() && !shapes_.shape(brush).sides[face].duplicate) return face;
  return std::nullopt;
}

bool Materials::is_visportal(Brush brush) const {
  const std::span<const geometry::MaterialId> ids = shapes_.materials(brush);
  for (std::size_t face = 0; face < ids.size(); ++face)
    if (is_portal(ids[face]) && !shapes_.shape(brush).sides[face].duplicate) return true;
  return false;
}

bool is_part_of_world(Entity entity) {
  return (entity.parent() && !entity.previous_sibling()) || scene::is_merged_into_world(entity);
}

std::vector<HullBrush> hull_brushes(const geometry::Shapes& shapes, const Materials& materials) {
  const Box limits{Vec3(-geometry::world_limit), Vec3(geometry::world_limit)};
  std::vector<HullBrush> brushes;
  for (const Entity entity : shapes.map().entities()) {
    if (entity.child_count() == 0 || !is_part_of_world(entity)) continue;
    const Vec3 offset = scene::placement(entity).origin;
    for (const Brush brush : entity.brushes()) {
      const geometry::BrushShape& shape = shapes.shape(brush);
      if (!limits.contains(shape.bounds.min + offset) || !limits.contains(shape.bounds.max + offset)) continue;
      const HullBrush found{brush, &shape, offset, !materials.leaky_face(brush), materials.is_visportal(brush)};
      if (found.seals || found.is_visportal) brushes.push_back(found);
    }
  }
  return brushes;
}

std::optional<Brush> sealing_brush_at(std::span<const HullBrush> brushes, const Vec3& point) {
  for (const HullBrush& each : brushes) {
    const Vec3 local = point - each.offset;
    const auto is_behind = [&](const geometry::Side& side) {
      return side.vertex_count == 0 || side.plane.distance(local) <= fit_margin;
    };
    if (each.seals && each.shape->bounds.grown(fit_margin).contains(local) &&
        std::ranges::all_of(each.shape->sides, is_behind))
      return each.brush;
  }
  return std::nullopt;
}

bool is_upright_box(const geometry::BrushShape& shape) {
  return shape.sides.size() == 6 && !shape.bounds.empty() &&
         std::ranges::all_of(shape.sides, [](const geometry::Side& side) {
           const Vec3& normal = side.plane.normal;
           return int{normal.x != 0} + int{normal.y != 0} + int{normal.z != 0} == 1;
         });
}

Box side_of_box(const Box& box, const Vec3& normal) {
  return {{normal.x > 0 ? box.max.x : box.min.x, normal.y > 0 ? box.max.y : box.min.y,
           normal.z > 0 ? box.max.z : box.min.z},
          {normal.x < 0 ? box.min.x : box.max.x, normal.y < 0 ? box.min.y : box.max.y,
           normal.z < 0 ? box.min.z : box.max.z}};
}

void side_polygon(const HullBrush& brush, const geometry::Side& side, geometry::Polygon& polygon) {
  const std::span<const Vec3> local = brush.shape->polygon(side);
  polygon.assign(local.begin(), local.end());
  for (Vec3& point : polygon) point += brush.offset;
}

}  // namespace d3map::world
