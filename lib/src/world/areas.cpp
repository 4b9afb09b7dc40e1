#include "world/areas.hpp"

#include <atomic>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "scene/placement.hpp"
#include "spatial/scene_state.hpp"
#include "world/filling.hpp"
#include "world/interior.hpp"
#include "world/locations.hpp"

namespace d3map::world {
namespace {

class TriangleCounter {
 public:
  TriangleCounter(const World& world, const Scene& scene) : world_(world), scene_(scene), counts_(world.area_count()) {}

  void add(const Viewable& viewable) {
    const std::optional<Brush> brush = viewable.node().as<Brush>();
    if (brush && is_part_of_world(brush->entity())) return add_faces(*brush);
    const std::size_t triangles = drawn_triangles(viewable);
    if (triangles == 0) return;
    for (const AreaId area : world_.areas_touching(viewable.bounds())) counts_[area] += triangles;
  }

  std::size_t count(std::size_t area) const { return counts_[area]; }

 private:
  bool is_drawn(geometry::MaterialId id) const { return world_.interior().materials[id].drawn; }

  /// Calls `visit(side)` for each side that has a drawn polygon.
  template <typename Visit>
  void for_drawn_sides(Brush brush, const Visit& visit) const {
    const std::span<const geometry::MaterialId> materials = world_.shapes().materials(brush);
    const geometry::BrushShape& shape = world_.shapes().shape(brush);
    for (std::size_t face = 0; face < shape.sides.size(); ++face)
      if (shape.sides[face].vertex_count > 2 && is_drawn(materials[face])) visit(shape.sides[face]);
  }

  void add_faces(Brush brush) {
    const HullBrush placed{brush, &world_.shapes().shape(brush), scene::placement(brush.entity()).origin};
    geometry::Polygon polygon;
    for_drawn_sides(brush, [&](const geometry::Side& side) {
      side_polygon(placed, side, polygon);
      if (const std::optional<AreaId> area = world_.area_before(polygon, side.plane.normal))
        counts_[*area] += side.vertex_count - 2U;
    });
  }

  std::size_t drawn_triangles(const Viewable& viewable) const {
    const Node node = viewable.node();
    std::size_t triangles = 0;
    if (const std::optional<Brush> brush = node.as<Brush>()) {
      for_drawn_sides(*brush, [&](const geometry::Side& side) { triangles += side.vertex_count - 2U; });
      return triangles;
    }
    if (const std::optional<Patch> patch = node.as<Patch>(); patch && !is_drawn(world_.shapes().materials(*patch)[0]))
      return 0;
    if (const std::optional<Entity> entity = node.as<Entity>())
      triangles = spatial::Access::state(scene_).appearance().triangle_count(*entity);
    if (triangles == 0)
      viewable.meshes([&](const Surface& surface, const Transform&) { triangles += surface.indices.size() / 3; });
    return triangles;
  }

  const World& world_;
  const Scene& scene_;
  std::vector<std::atomic<std::size_t>> counts_;
};

std::optional<AreaId> area_of(Entity entity, const World& world, const Scene& scene) {
  if (is_part_of_world(entity)) return std::nullopt;
  if (entity.find("origin"))
    if (const std::optional<AreaId> area = world.area_at(scene::origin_of(entity))) return area;
  const Box bounds = scene.bounds(entity);
  return bounds.empty() ? std::nullopt : world.area_at(bounds.center());
}

}  // namespace

std::vector<Area> describe_areas(const World& world, const Scene& scene) {
  std::vector<Area> areas(world.area_count());
  if (areas.empty()) return areas;

  std::vector<const Viewable*> viewables;
  scene.visit([&](const Viewable& viewable) { viewables.push_back(&viewable); });
  TriangleCounter triangles(world, scene);
  base::parallel_ranges(viewables.size(), 256, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) triangles.add(*viewables[i]);
  });

  const std::vector<Box> bounds = area_bounds(world.interior().tree, areas.size());
  const Locations locations = find_locations(world);
  for (std::size_t area = 0; area < areas.size(); ++area) {
    areas[area].bounds = bounds[area];
    areas[area].triangles = triangles.count(area);
    if (const std::optional<Entity> location = locations.of_areas[area])
      areas[area].location = location_name(*location);
  }
  for (const Entity entity : world.map().entities()) {
    const std::optional<AreaId> area = area_of(entity, world, scene);
    if (!area) continue;
    ++areas[*area].entities;
    if (spatial::Access::state(scene).spawn(entity).kind() == EntityKind::light) ++areas[*area].light_sources;
    if (base::same_ignoring_case(entity.classname(), "light")) ++areas[*area].lights;
  }
  for (const Portal& portal : world.portals()) {
    ++areas[portal.front].portals;
    ++areas[portal.back].portals;
  }
  return areas;
}

}  // namespace d3map::world
