#include "report/floor_plan.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <glm/matrix.hpp>
#include <unordered_map>

#include "assets/game.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "geometry/shapes.hpp"
#include "report/overhead.hpp"
#include "scene/placement.hpp"
#include "spatial/scene_state.hpp"

namespace d3map::report {
namespace {

using geometry::Polygon;
using world::Space;

/// In square units.
constexpr double smallest_facet = 0.25, smallest_model_facet = 3;
/// Above this size, a facet whose middle is buried may still show enough to matter.
constexpr double large_facet = 24 * 24;
constexpr std::size_t least_facet_budget = 100000, facets_per_viewable = 12, model_facet_budget = 50000;

/// What a plan makes of a material.
struct Look {
  bool seals = false;
  bool sky = false;
  bool shown = false;
  bool water = false;
  /// Such as clip or a trigger. Visportals are shown as portals.
  bool tool = false;
  bool portal = false;

  explicit Look(const assets::Material& material)
      : seals(material.seals()),
        sky(base::matches_glob(material.name, "*portal_sky*") || base::matches_glob(material.name, "textures/skies/*")),
        shown(material.drawn && !material.decal && !sky && !base::matches_glob(material.name, "*/decals/*")),
        water(material.contents.has(assets::Content::water) || base::matches_glob(material.name, "textures/water*")),
        tool(!material.drawn && !sky),
        portal(material.contents.has(assets::Content::area_portal)) {}
};

struct Looks {
  /// By MaterialId.
  std::vector<Look> all;
  std::unordered_map<std::string_view, geometry::MaterialId> ids;
};

/// Collects the facets of some viewables.
class FacetCollector {
 public:
  FacetCollector(const world::World& world, const Scene& scene, const Looks& looks, FloorPlan& plan)
      : world_(world), scene_(scene), looks_(looks), plan_(plan) {}

  void add(const Viewable& viewable) {
    const Node node = viewable.node();
    const std::optional<Primitive> primitive = node.as<Primitive>();
    const Entity entity = primitive ? primitive->entity() : *node.as<Entity>();
    source_ = {.node = node.id(), .entity = static_cast<std::uint32_t>(entity.index())};
    if (primitive) source_.primitive = static_cast<std::uint32_t>(primitive->index());
    if (entity != entity_) {
      entity_ = entity;
      is_door_ = spatial::Access::state(scene_).spawn(entity).kind() == EntityKind::door;
      is_world_ = scene::is_worldspawn(entity) || scene::is_merged_into_world(entity);
    }
    if (const std::optional<Brush> brush = node.as<Brush>()) return add_brush(*brush);
    const bool is_model = !primitive && !spatial::Access::state(scene_).entity_data(entity).lender;
    viewable.meshes([&](const Surface& surface, const Transform& to_world) {
      const auto known = is_model ? looks_.ids.end() : looks_.ids.find(surface.material);
      source_.material = known == looks_.ids.end() ? std::nullopt : std::optional(known->second);
      add_surface(surface, to_world);
    });
  }

 private:
  FacetKind kind_of(const Look& look) const {
    return is_door_ ? FacetKind::door : look.water ? FacetKind::water : FacetKind::detail;
  }

  void add_brush(Brush brush) {
    const geometry::BrushShape& shape = world_.shapes().shape(brush);
    const std::span<const geometry::MaterialId> materials = world_.shapes().materials(brush);
    const bool seals = is_world_ && std::ranges::all_of(materials, [&](geometry::MaterialId id) {
                         return looks_.all[id].seals && !looks_.all[id].water;
                       });
    const bool is_tool = std::ranges::all_of(
        materials, [&](geometry::MaterialId id) { return looks_.all[id].tool && !looks_.all[id].portal; });
    const Transform to_world = scene_.to_world(brush);
    for (std::size_t face = 0; face < shape.sides.size(); ++face) {
      const Look& look = looks_.all[materials[face]];
      source_.material = materials[face];
      // Caulk counts where it seals: it may be all that is known of a room that is built from the game's models.
      if (!seals && !look.shown && !is_tool) continue;
      if (!place(shape.polygon(shape.sides[face]), to_world)) continue;
      if (seals) {
        add_open_parts(look.sky ? FacetKind::sky : FacetKind::structure);
      } else {
        add_if_open(is_tool ? FacetKind::tool : kind_of(look));
      }
    }
  }

  void add_surface(const Surface& surface, const Transform& to_world) {
    const Look look = source_.material ? looks_.all[*source_.material] : Look(world_.game().material(surface.material));
    if (!look.shown) return;
    for (std::size_t i = 0; i + 2 < surface.indices.size(); i += 3) {
      const auto corner = [&](std::size_t offset) { return surface.vertices[surface.indices[i + offset]].position; };
      if (place(std::array{corner(0), corner(1), corner(2)}, to_world)) add_if_open(kind_of(look));
    }
  }

  /// Makes it the polygon in hand. False if it is too small or too far out to draw.
  bool place(std::span<const Vec3> local, const Transform& to_world) {
    const Box allowed{Vec3(-2 * geometry::world_limit), Vec3(2 * geometry::world_limit)};
    polygon_.clear();
    for (const Vec3& point : local)
      if (!allowed.contains(polygon_.emplace_back(to_world(point)))) return false;
    if (glm::determinant(to_world.axes) < 0) std::ranges::reverse(polygon_);
    Vec3 sum(0);
    for (std::size_t i = 2; i < polygon_.size(); ++i)
      sum += glm::cross(polygon_[i] - polygon_[0], polygon_[i - 1] - polygon_[0]);
    size_ = glm::length(sum) / 2;
    if (size_ < (source_.material ? smallest_facet : smallest_model_facet)) return false;
    normal_ = sum / (2 * size_);
    return true;
  }

  Vec3 point_before(std::span<const Vec3> polygon) const { return geometry::center(polygon) + 0.25 * normal_; }

  void add_open_parts(FacetKind kind) {
    const std::vector<Polygon> parts = world_.parts_before(polygon_, normal_, Space::open);
    if (parts.empty()) return;
    double open_size = 0;
    std::vector<std::optional<world::AreaId>> areas;
    for (const Polygon& part : parts) {
      open_size += geometry::area(part);
      areas.push_back(world_.area_at(point_before(part)));
    }
    if (open_size > size_ - 1 && std::ranges::count(areas, areas[0]) == std::ssize(areas))
      return keep(polygon_, size_, areas[0], kind);
    for (std::size_t i = 0; i < parts.size(); ++i)
      if (const double size = geometry::area(parts[i]); size >= smallest_facet) keep(parts[i], size, areas[i], kind);
  }

  void add_if_open(FacetKind kind) {
    const Vec3 point = point_before(polygon_);
    if (world_.space_at(point) == Space::open) {
      keep(polygon_, size_, world_.area_at(point), kind);
    } else if (size_ > large_facet && world_.space_before(polygon_, normal_) == Space::open) {
      keep(polygon_, size_, world_.area_before(polygon_, normal_), kind);
    }
  }

  void keep(std::span<const Vec3> polygon, double size, std::optional<world::AreaId> area, FacetKind kind) {
    Facet& facet = plan_.facets.emplace_back(source_);
    facet.first_point = static_cast<std::uint32_t>(plan_.points.size());
    facet.point_count = static_cast<std::uint32_t>(polygon.size());
    facet.normal = normal_;
    facet.size = size;
    facet.area = area;
    facet.kind = kind;
    plan_.points.insert(plan_.points.end(), polygon.begin(), polygon.end());
  }

  const world::World& world_;
  const Scene& scene_;
  const Looks& looks_;
  FloorPlan& plan_;

  std::optional<Entity> entity_;
  bool is_door_ = false;
  bool is_world_ = false;
  /// What the facets in hand have in common: their node and material.
  Facet source_;
  Polygon polygon_;
  Vec3 normal_{0};
  double size_ = 0;
};

bool is_hull(const Facet& facet) { return facet.kind == FacetKind::structure || facet.kind == FacetKind::sky; }

/// The size that a facet of a model, or else one of other detail, must exceed for the budget to hold.
double detail_threshold(std::span<const FloorPlan> pieces, bool of_models, std::size_t budget) {
  std::vector<double> sizes;
  for (const FloorPlan& piece : pieces)
    for (const Facet& facet : piece.facets)
      if (!is_hull(facet) && facet.material.has_value() != of_models) sizes.push_back(facet.size);
  if (sizes.size() <= budget) return 0;
  std::ranges::nth_element(sizes, sizes.begin() + static_cast<std::ptrdiff_t>(budget), std::greater());
  return sizes[budget];
}

FloorPlan joined(std::span<const FloorPlan> pieces, double threshold, double model_threshold) {
  FloorPlan plan;
  for (const FloorPlan& piece : pieces)
    for (const Facet& facet : piece.facets) {
      if (!is_hull(facet) && facet.size <= (facet.material ? threshold : model_threshold)) {
        ++plan.omitted;
        continue;
      }
      const bool drawn = facet.kind != FacetKind::sky && facet.kind != FacetKind::tool;
      (drawn ? plan.facets : plan.undrawn).emplace_back(facet).first_point =
          static_cast<std::uint32_t>(plan.points.size());
      const std::span<const Vec3> polygon = piece.polygon(facet);
      plan.points.insert(plan.points.end(), polygon.begin(), polygon.end());
      if (drawn) plan.bounds.add(geometry::bounds_of(polygon));
    }
  return plan;
}

}  // namespace

FloorPlan make_floor_plan(const LevelState& level) {
  const world::World& world = level.world();
  const Scene& scene = level.scene();
  Looks looks;
  for (const std::string_view name : world.shapes().materials()) {
    looks.ids.emplace(name, static_cast<geometry::MaterialId>(looks.all.size()));
    looks.all.emplace_back(world.game().material(name));
  }
  std::vector<const Viewable*> viewables;
  scene.visit([&](const Viewable& viewable) {
    if (viewable.visible()) viewables.push_back(&viewable);
  });

  constexpr std::size_t piece_size = 128;
  std::vector<FloorPlan> pieces((viewables.size() + piece_size - 1) / piece_size);
  base::parallel_for(pieces.size(), [&](std::size_t piece) {
    FacetCollector collector(world, scene, looks, pieces[piece]);
    for (std::size_t i = piece * piece_size; i < std::min(viewables.size(), (piece + 1) * piece_size); ++i)
      collector.add(*viewables[i]);
  });
  const std::size_t budget = std::max(least_facet_budget, facets_per_viewable * viewables.size());
  FloorPlan plan =
      joined(pieces, detail_threshold(pieces, false, budget), detail_threshold(pieces, true, model_facet_budget));
  mark_overhead(plan, level);
  return plan;
}

}  // namespace d3map::report
