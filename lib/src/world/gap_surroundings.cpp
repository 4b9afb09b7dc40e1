#include "world/gap_surroundings.hpp"

#include <algorithm>
#include <tuple>

#include "scene/placement.hpp"
#include "world/interior.hpp"

namespace d3map::world {
namespace {

constexpr double touching = 0.5;
/// A pane or a panel may be set back from the narrowest place by about a wall's thickness.
constexpr double recess = 16;

double volume(const Box& box) { return box.empty() ? 0 : box.size().x * box.size().y * box.size().z; }

double distance_to(const Box& box, const Vec3& point) {
  return glm::distance(point, glm::clamp(point, box.min, box.max));
}

/// Whether the box is wholly in front of no side.
bool reaches(const geometry::BrushShape& shape, const Transform& to_world, const Box& box) {
  return std::ranges::none_of(shape.sides, [&](const geometry::Side& side) {
    return Divider{to_world(side.plane)}.extent(box).low > touching;
  });
}

std::vector<Brush> rim_of(const Gap& gap, const Interior& interior) {
  std::vector<std::pair<double, Brush>> nearby;
  for (const HullBrush& each : interior.hull) {
    const Box bounds{each.shape->bounds.min + each.offset, each.shape->bounds.max + each.offset};
    if (each.seals && bounds.grown(touching).touches(gap.bounds) &&
        reaches(*each.shape, {.origin = each.offset}, gap.bounds))
      nearby.emplace_back(distance_to(bounds, gap.position), each.brush);
  }
  std::ranges::stable_sort(nearby, {}, &std::pair<double, Brush>::first);
  std::vector<Brush> rim;
  rim.reserve(nearby.size());
  for (const auto& [distance, brush] : nearby) rim.push_back(brush);
  return rim;
}

/// How likely a mapper is to have relied on it. 0 for what seals, and for what nobody takes for a wall.
int suspicion(Node node, const Interior& interior) {
  const std::optional<Primitive> primitive = node.as<Primitive>();
  if (!primitive) return 1;
  const auto any_part = [&](const auto& test) {
    return std::ranges::any_of(interior.shapes.materials(*primitive),
                               [&](geometry::MaterialId id) { return test(interior.materials[id]); });
  };
  const bool looks_solid =
      any_part([](const assets::Material& each) { return (each.drawn && !each.decal) || each.seals(); });
  const std::optional<Brush> brush = node.as<Brush>();
  if (!brush) return looks_solid ? 3 : 0;
  if (!is_part_of_world(brush->entity())) return looks_solid ? 4 : 0;
  if (!interior.materials.leaky_face(*brush)) return 0;
  if (looks_solid) return 5;
  const bool is_solid =
      any_part([](const assets::Material& each) { return each.contents.has(assets::Content::solid); });
  return is_solid || interior.materials.is_visportal(*brush) ? 2 : 0;
}

std::optional<Node> cover_of(const Gap& gap, const Interior& interior, const Scene& scene) {
  const Vec3 size = gap.bounds.size();
  Vec3 depth(0);
  depth[size.x <= size.y && size.x <= size.z ? 0 : size.y <= size.z ? 1 : 2] = recess;
  const Box hole = gap.bounds.grown(0.01);

  std::optional<Node> best;
  std::tuple<int, double> best_rank(0, 0);
  scene.visit([&](const Viewable& viewable) {
    const Box bounds = viewable.bounds();
    const Box covered{glm::max(hole.min, bounds.min - depth), glm::min(hole.max, bounds.max + depth)};
    if (volume(covered) < volume(hole) / 2) return;
    const Node node = viewable.node();
    if (const std::optional<Entity> entity = node.as<Entity>(); entity && entity->value("model").empty()) return;
    if (const std::optional<Brush> brush = node.as<Brush>();
        brush && !reaches(interior.shapes.shape(*brush), scene::placement(brush->entity()),
                          {hole.min - depth, hole.max + depth}))
      return;
    const std::tuple rank(suspicion(node, interior), -distance_to(bounds, gap.position));
    if (rank <= best_rank) return;
    best = node;
    best_rank = rank;
  });
  return best;
}

}  // namespace

GapSurroundings surroundings_of(const Gap& gap, const World& world, const Scene& scene) {
  return {rim_of(gap, world.interior()), cover_of(gap, world.interior(), scene)};
}

}  // namespace d3map::world
