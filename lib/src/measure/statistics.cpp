#include "measure/statistics.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/numbers.hpp"
#include "base/parallel.hpp"
#include "format/geometry_crc.hpp"
#include "geometry/patch_surface.hpp"
#include "geometry/surfaces.hpp"
#include "scene/numbering.hpp"
#include "scene/primitive_text.hpp"
#include "spatial/scene_state.hpp"

namespace d3map::measure {
namespace {

using MaterialUse = Statistics::MaterialUse;

/// Measures a fixed run of primitives, so that sums of areas round the same on any number of threads.
class Block {
 public:
  static constexpr std::size_t size = 1024;
  std::unordered_map<std::string_view, MaterialUse> materials;
  std::uint32_t crc = 0;

  /// Gives the primitive's triangle count, and for a brush or patch sets its local bounds.
  std::size_t measure(Primitive primitive, Box& bounds) {
    if (const std::optional<Brush> brush = primitive.as<Brush>()) return measure(*brush, bounds);
    if (const std::optional<Patch> patch = primitive.as<Patch>()) return measure(*patch, bounds);
    crc ^= format::primitive_crc(primitive);
    return measure(*primitive.as<Mesh>());
  }

 private:
  MaterialUse& use_of(std::string_view material) {
    if (last_ == nullptr || last_->first != material) last_ = &*materials.try_emplace(material).first;
    return last_->second;
  }

  std::size_t measure(Brush brush, Box& bounds) {
    const geometry::BrushShape& shape = shaper_.shape(brush);
    bounds = shape.bounds;
    crc ^= format::brush_crc(brush, shaper_.written_planes());
    const scene::PrimitiveRecord& record = scene::record(brush);
    for (std::size_t face = 0; face < shape.sides.size(); ++face) {
      MaterialUse& use = use_of(record.material(face));
      ++use.faces;
      use.area += geometry::area(shape.polygon(shape.sides[face]));
    }
    return shape.triangle_count();
  }

  std::size_t measure(Patch patch, Box& bounds) {
    std::vector<Vertex> points = scene::written_points(patch);
    crc ^= format::patch_crc(patch, points);
    const geometry::Grid controls = geometry::control_grid(patch, std::move(points));
    bounds = geometry::surface_bounds(controls, {});
    const geometry::Grid grid = geometry::tessellate(controls, patch.subdivisions());
    const std::vector<std::uint32_t> indices = grid.triangles();
    MaterialUse& use = use_of(patch.material());
    ++use.patches;
    const auto corner = [&](std::size_t i) { return grid.points[indices[i]].position; };
    for (std::size_t i = 0; i < indices.size(); i += 3)
      use.area += geometry::area(std::array{corner(i), corner(i + 1), corner(i + 2)});
    return indices.size() / 3;
  }

  std::size_t measure(Mesh mesh) {
    const std::vector<Vertex> vertices = mesh.vertices();
    std::size_t triangles = 0;
    for (const Mesh::Polygon& polygon : mesh.polygons()) {
      geometry::Polygon corners;
      for (const std::uint32_t index : polygon.indices) corners.push_back(vertices[index].position);
      MaterialUse& use = use_of(polygon.material);
      ++use.faces;
      use.area += geometry::area(corners);
      triangles += std::max<std::size_t>(corners.size(), 2) - 2;
    }
    return triangles;
  }

  geometry::BrushShaper shaper_;
  std::pair<const std::string_view, MaterialUse>* last_ = nullptr;
};

/// Fills in the materials and the primitives' share of the CRC, and gives each primitive's triangle count by node.
std::vector<std::size_t> measure_primitives(const Map& map, const Scene& scene, Statistics& statistics) {
  const std::vector<Primitive> primitives = scene::all_primitives(map);
  std::vector<std::size_t> triangles(scene::id_limit(map));
  std::vector<Box> local_bounds(scene::id_limit(map));
  std::vector<Block> blocks((primitives.size() + Block::size - 1) / Block::size);
  base::parallel_for(blocks.size(), [&](std::size_t block) {
    for (std::size_t i = block * Block::size; i < std::min(primitives.size(), (block + 1) * Block::size); ++i)
      triangles[primitives[i].id()] = blocks[block].measure(primitives[i], local_bounds[primitives[i].id()]);
  });
  spatial::Access::state(scene).build_with(std::move(local_bounds));
  std::unordered_map<std::string_view, MaterialUse> materials;
  for (const Block& block : blocks) {
    statistics.geometry_crc ^= block.crc;
    for (const auto& [material, use] : block.materials) materials[material] += use;
  }
  for (const auto& [material, use] : materials) statistics.materials.emplace(material, use);
  return triangles;
}

/// Counts the nodes, and sums triangles up from the primitives to their entities.
class Counter final : public Walker {
 public:
  Counter(Statistics& statistics, std::vector<std::size_t>& triangles)
      : statistics_(statistics), triangles_(triangles) {}

  bool pre(const Path& path) override {
    const Node node = path.top();
    const std::size_t triangles = triangles_[node.id()];
    switch (node.kind()) {
      case NodeKind::root: break;
      case NodeKind::entity: count(*node.as<Entity>()); break;
      case NodeKind::brush:
        ++statistics_.brushes;
        statistics_.faces += node.as<Brush>()->face_count();
        statistics_.triangles.brushes += triangles;
        break;
      case NodeKind::patch:
        ++statistics_.patches;
        statistics_.triangles.patches += triangles;
        break;
      case NodeKind::mesh:
        ++statistics_.meshes;
        statistics_.triangles.meshes += triangles;
        break;
    }
    return true;
  }

  void post(const Path& path) override {
    if (const std::optional<Node> parent = path.parent()) triangles_[parent->id()] += triangles_[path.top().id()];
  }

 private:
  void count(Entity entity) {
    ++statistics_.entities;
    statistics_.geometry_crc ^= format::entity_crc(entity);
    ++statistics_.classnames[std::string(entity.classname())];
    if (!base::same_ignoring_case(entity.classname(), "light")) return;
    ++(entity.find("light_target") ? statistics_.lights.projected : statistics_.lights.point);
    if (base::leading_integer(entity.value("noshadows")) == 0) ++statistics_.lights.casting_shadows;
  }

  Statistics& statistics_;
  std::vector<std::size_t>& triangles_;
};

}  // namespace

Statistics statistics_of(const LevelState& level) {
  const Map& map = level.map();
  const Scene& scene = level.scene();
  Statistics statistics{.nodes = map.node_count(), .levels = map.level_count()};
  std::vector<std::size_t> triangles = measure_primitives(map, scene, statistics);
  statistics.bounds = scene.bounds(map.root());
  Counter counter(statistics, triangles);
  map.walk(counter);

  const spatial::SceneState& state = spatial::Access::state(scene);
  for (const Entity entity : map.entities()) {
    std::size_t count = triangles[entity.id()];
    if (entity.child_count() == 0) {
      const std::optional<Entity> lender = state.entity_data(entity).lender;
      count = lender ? triangles[lender->id()] : state.appearance().triangle_count(entity);
      statistics.triangles.models += count;
    }
    if (count > 0)
      statistics.entities_by_size.push_back(
          {entity.index(), std::string(entity.name()), std::string(entity.classname()), entity.child_count(), count});
    const EntityKind kind = state.spawn(entity).kind();
    if (kind == EntityKind::light) ++statistics.light_sources;
    if (kind == EntityKind::door) ++statistics.doors;
  }
  std::ranges::stable_sort(statistics.entities_by_size, std::greater(), &Statistics::EntitySize::triangles);
  return statistics;
}

}  // namespace d3map::measure
