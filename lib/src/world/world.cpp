#include "world/world.hpp"

#include <algorithm>
#include <map>

#include "assets/game.hpp"
#include "base/profile_facts.hpp"
#include "world/area_finder.hpp"
#include "world/filling.hpp"
#include "world/flood.hpp"
#include "world/interior.hpp"
#include "world/tree_builder.hpp"

namespace d3map {

std::string_view to_string(Verdict verdict) {
  switch (verdict) {
    case Verdict::sealed: return "sealed";
    case Verdict::leaks: return "leaks";
    case Verdict::no_entity_inside: return "no-entity-inside";
    case Verdict::empty_world: return "empty-world";
    case Verdict::too_complex: break;
  }
  return "too-complex";
}

namespace world {
namespace {

Space space_of(Label label) {
  return label == solid_label ? Space::solid : label == outside_label ? Space::outside : Space::open;
}

/// Calls `visit(label, piece, cutter)` for each piece of the polygon that has one kind of space in front of it.
template <typename Visit>
void for_pieces(const Tree& tree, std::span<const Vec3> polygon, const Vec3& normal, const Visit& visit) {
  if (polygon.size() < 3) return;
  SheetPusher pusher(tree);
  pusher.push(pusher.cutter.add(polygon), 0, normal, on_epsilon, [&](NodeIndex node, const Sheet& piece) {
    const Label label = tree.nodes[node].label;
    if (label != mixed_label) visit(label, piece, pusher.cutter);
    return label == mixed_label;
  });
}

bool world_has_meshes(const Map& map) {
  for (const Entity entity : map.entities()) {
    if (entity.child_count() == 0 || !is_part_of_world(entity)) continue;
    for (const Primitive primitive : entity.primitives())
      if (primitive.kind() == NodeKind::mesh) return true;
  }
  return false;
}

/// A brush that dmap drops does not count.
bool is_world_empty(const geometry::Shapes& shapes) {
  for (const Entity entity : shapes.map().entities()) {
    if (entity.child_count() == 0 || !is_part_of_world(entity)) continue;
    for (const Primitive primitive : entity.primitives())
      if (const std::optional<Brush> brush = primitive.as<Brush>(); !brush || !shapes.shape(*brush).bounds.empty())
        return false;
  }
  return true;
}

}  // namespace

bool Visportal::covers(const Vec3& point, double margin) const {
  const Vec3* from = &polygon.back();
  for (const Vec3& to : polygon) {
    const Vec3 outward = glm::cross(plane.normal, to - *from);
    if (glm::dot(outward, point - to) > margin * glm::length(outward) + 1e-9) return false;
    from = &to;
  }
  return true;
}

Space space_before(const Tree& tree, std::span<const Vec3> polygon, const Vec3& normal) {
  Space most = Space::solid;
  for_pieces(tree, polygon, normal,
             [&](Label label, const Sheet&, const SheetCutter&) { most = std::max(most, space_of(label)); });
  return most;
}

World::World(const geometry::Shapes& shapes, const assets::Game& game)
    : interior_(std::make_unique<Interior>(Interior{shapes, game, {shapes, game}})) {
  Interior& in = *interior_;
  in.hull = hull_brushes(shapes, in.materials);
  in.has_meshes = facts::reads_valve_maps(game.profile()) && world_has_meshes(shapes.map());
  Budget budget(in.hull.size());
  in.tree = build_tree(in.hull, shapes, in.materials, game.profile(), budget);
  const std::vector<VisportalPiece> pieces = fill_brushes(in.tree, in.hull, budget);
  in.openings = find_openings(in.tree, game.profile(), budget);
  if (budget.exhausted()) {
    in.openings = {};
    in.tree = {.nodes = {{.label = 0}}};
    return;
  }
  flood(in);
  if (in.hull.empty() && is_world_empty(shapes)) in.verdict = Verdict::empty_world;
  if (sealed()) find_areas(in, pieces);
}

World::World(World&&) noexcept = default;
World::~World() = default;

const geometry::Shapes& World::shapes() const { return interior_->shapes; }
const Map& World::map() const { return shapes().map(); }
const assets::Game& World::game() const { return interior_->game; }
bool World::has_meshes() const { return interior_->has_meshes; }
Verdict World::verdict() const { return interior_->verdict; }
std::span<const Leak> World::leaks() const { return interior_->leaks; }
std::span<const OriginTie> World::origin_ties() const { return interior_->origin_ties; }
std::size_t World::area_count() const { return interior_->area_count; }
std::span<const Portal> World::portals() const { return interior_->portals; }
std::span<const Visportal> World::visportals() const { return interior_->visportals; }

std::size_t World::assumed_materials() const {
  std::vector<bool> assumed(shapes().materials().size());
  for (const HullBrush& brush : interior_->hull)
    for (const geometry::MaterialId id : shapes().materials(brush.brush))
      if (brush.seals && interior_->materials[id].source == assets::MaterialSource::unknown) assumed[id] = true;
  return static_cast<std::size_t>(std::count(assumed.begin(), assumed.end(), true));
}

Space World::space_at(const Vec3& point, Tie tie) const {
  return space_of(interior_->tree.nodes[interior_->tree.leaf_at(point, tie)].label);
}

std::optional<AreaId> World::area_at(const Vec3& point) const {
  const Label label = interior_->tree.nodes[interior_->tree.leaf_at(point)].label;
  return sealed() && label >= 0 ? std::optional(static_cast<AreaId>(label)) : std::nullopt;
}

std::vector<AreaId> World::areas_touching(const Box& box) const {
  std::vector<AreaId> areas;
  if (!sealed() || box.empty()) return areas;
  const Tree& tree = interior_->tree;
  // A face may lie this far from the plane that stands for it.
  constexpr double margin = 2 * on_epsilon;
  std::vector<NodeIndex> pending{0};
  pending.reserve(32);
  while (!pending.empty()) {
    const Tree::Node* node = &tree.nodes[pending.back()];
    pending.pop_back();
    while (node->label == mixed_label) {
      const Extent extent = tree.planes[node->plane].extent(box);
      if (extent.high >= -margin && extent.low <= margin) pending.push_back(node->back());
      node = &tree.nodes[extent.high >= -margin ? node->front : node->back()];
    }
    const auto area = static_cast<AreaId>(node->label);
    if (node->label >= 0 && (areas.empty() || areas.back() != area)) areas.push_back(area);
  }
  std::sort(areas.begin(), areas.end());
  areas.erase(std::unique(areas.begin(), areas.end()), areas.end());
  return areas;
}

Space World::space_before(std::span<const Vec3> polygon, const Vec3& normal) const {
  return world::space_before(interior_->tree, polygon, normal);
}

std::optional<AreaId> World::area_before(std::span<const Vec3> polygon, const Vec3& normal) const {
  if (!sealed()) return std::nullopt;
  std::map<AreaId, double> shares;
  for_pieces(interior_->tree, polygon, normal, [&](Label label, const Sheet& piece, const SheetCutter& cutter) {
    if (label >= 0) shares[static_cast<AreaId>(label)] += cutter.area(piece);
  });
  const auto largest = std::ranges::max_element(shares, {}, [](const auto& share) { return share.second; });
  return largest == shares.end() ? std::nullopt : std::optional(largest->first);
}

std::vector<geometry::Polygon> World::parts_before(std::span<const Vec3> polygon, const Vec3& normal,
                                                   Space least) const {
  std::vector<geometry::Polygon> parts;
  for_pieces(interior_->tree, polygon, normal, [&](Label label, const Sheet& piece, const SheetCutter& cutter) {
    if (space_of(label) < least) return;
    SheetCutter::Corners corners;
    const std::span<const Vec3> points = cutter.points(piece, corners);
    geometry::Polygon& part = parts.emplace_back(points.begin(), points.end());
    Vec3 winding(0);
    for (std::size_t i = 2; i < part.size(); ++i) winding += glm::cross(part[i - 1] - part[0], part[i] - part[0]);
    if (glm::dot(winding, normal) > 0) std::reverse(part.begin(), part.end());
  });
  return parts;
}

}  // namespace world
}  // namespace d3map
