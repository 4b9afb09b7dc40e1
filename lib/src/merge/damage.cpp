#include "merge/damage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "assets/game.hpp"
#include "geometry/shapes.hpp"
#include "geometry/surfaces.hpp"
#include "scene/numbering.hpp"
#include "scene/placement.hpp"
#include "world/box_index.hpp"
#include "world/hull.hpp"
#include "world/world.hpp"

namespace d3map::merge {
namespace {

/// Origins this close are in one place.
constexpr double same_place = 8;
constexpr std::size_t most_neighbours = 64;

/// Some engines overlook the first face.
bool may_seal(Primitive primitive, const assets::Game& game) {
  const scene::PrimitiveRecord& record = scene::record(primitive);
  for (std::size_t face = 1; face < record.part_count; ++face)
    if (!game.material(record.material(face)).seals()) return false;
  return primitive.kind() == NodeKind::brush;
}

bool opens(const Branch& branch, const Map& base, const assets::Game& game) {
  for (const Entity entity : base.entities()) {
    if (entity.child_count() == 0 || !world::is_part_of_world(entity)) continue;
    const std::optional<Entity> now = branch.partner(entity);
    if (!now || !world::is_part_of_world(*now) || now->placement() != entity.placement()) return true;
    for (const Primitive old : entity.primitives()) {
      const std::optional<Primitive> kept = branch.partner(old);
      const PrimitiveEdit* edit = kept ? branch.edit(*kept) : nullptr;
      if (kept && !edit) continue;
      const auto is_leaky = [&](std::string_view material) { return !game.material(material).seals(); };
      const bool still_seals = kept && edit->form == PrimitiveEdit::Form::same && !edit->reparented &&
                               std::ranges::none_of(edit->after.materials, is_leaky);
      if (!still_seals && may_seal(old, game)) return true;
    }
  }
  return false;
}

/// The nodes of the result that one side has placed, and the other has not.
std::vector<Node> placed_by(const Evidence& evidence, Side side) {
  std::vector<Node> nodes;
  const auto visit = [&](Node node) {
    const Lineage<Node>& lineage = evidence.lineages[node.id()];
    const auto is_placed = [&](Side by) { return lineage[by] && evidence.suspects.placed[by][lineage[by]->id()]; };
    if (is_placed(side) && !is_placed(other(side))) nodes.push_back(node);
  };
  for (const Entity entity : evidence.result.map().entities()) {
    visit(entity);
    for (const Node child : entity.children()) visit(child);
  }
  return nodes;
}

/// A point entity or a primitive that can be in the way of another.
struct Occupier {
  Node node;
  Box bounds;
  /// Of a brush.
  std::vector<Plane> planes;

  bool holds(const Vec3& point) const {
    return std::ranges::all_of(planes, [&](const Plane& plane) { return plane.distance(point) < -0.1; });
  }
};

std::vector<Occupier> occupiers_among(std::span<const Node> nodes, const assets::Game& game) {
  std::vector<Occupier> occupiers;
  geometry::BrushShaper shaper;
  std::optional<Entity> owner;
  Transform placement;
  for (const Node node : nodes) {
    if (const std::optional<Entity> entity = node.as<Entity>()) {
      const Vec3 origin = scene::origin_of(*entity);
      if (entity->child_count() == 0 && entity->find("origin")) occupiers.push_back({node, {origin, origin}});
      continue;
    }
    const Primitive primitive = *node.as<Primitive>();
    if (std::exchange(owner, primitive.entity()) != primitive.entity()) placement = diff::invertible_placement(*owner);
    const diff::Content content = content_in(primitive, placement, shaper);
    // Triggers, clips and visportals are meant to overlap things.
    const auto is_solid = [&](std::string_view name) {
      return game.material(name).drawn || game.material(name).seals();
    };
    if (std::ranges::none_of(content.materials, is_solid)) continue;
    Occupier& occupier = occupiers.emplace_back(Occupier{node, content.bounds});
    for (const diff::Facet& facet : content.facets) occupier.planes.push_back(facet.plane);
  }
  return occupiers;
}

/// Where the two are in one place, if they are.
std::optional<Vec3> meeting_point(const Occupier& a, const Occupier& b) {
  const Vec3 middle = Box{glm::max(a.bounds.min, b.bounds.min), glm::min(a.bounds.max, b.bounds.max)}.center();
  if (a.planes.empty() && b.planes.empty()) {
    const bool coincide = a.node.kind() == b.node.kind() && glm::distance(a.bounds.min, b.bounds.min) <= same_place &&
                          glm::distance(a.bounds.max, b.bounds.max) <= same_place;
    return coincide ? std::optional(middle) : std::nullopt;
  }
  const auto is_in = [&](const Occupier& each) {
    return each.planes.empty() ? each.node.kind() == NodeKind::entity : each.holds(middle);
  };
  return a.bounds.touches(b.bounds) && is_in(a) && is_in(b) ? std::optional(middle) : std::nullopt;
}

void find_overlaps(const BySide<std::vector<Node>>& placed, const assets::Game& game, std::vector<Damage>& found) {
  if (placed.ours.empty() || placed.theirs.empty()) return;
  const std::vector<Occupier> ours = occupiers_among(placed.ours, game), theirs = occupiers_among(placed.theirs, game);
  std::vector<Box> boxes;
  boxes.reserve(ours.size());
  for (const Occupier& each : ours) boxes.push_back(each.bounds);
  const world::BoxIndex index(boxes);
  // Once for two entities, and once for each primitive of the world.
  std::set<std::pair<scene::NodeId, scene::NodeId>> reported;
  const auto unit = [](Node node) {
    return world::is_part_of_world(*scene::entity_of(node)) ? node : *scene::entity_of(node);
  };
  for (const Occupier& each : theirs) {
    std::size_t tried = 0;
    index.touching(each.bounds.grown(same_place), [&](std::uint32_t number) {
      const std::optional<Vec3> point = meeting_point(ours[number], each);
      const Node own = unit(ours[number].node), foreign = unit(each.node);
      if (point && own != foreign && reported.emplace(own.id(), foreign.id()).second)
        found.push_back(
            {Damage::Kind::overlap,
             fmt::format("{} from ours and {} from theirs are in one place", subject_of(own), subject_of(foreign)),
             *point});
      return !point && ++tried < most_neighbours;
    });
  }
}

void find_dead_links(const Evidence& evidence, const LevelState& level, std::vector<Damage>& found) {
  if (evidence.suspects.removed_names.empty()) return;
  for (const game::Edge& link : level.link_graph().all()) {
    const auto removed = evidence.suspects.removed_names.find(link.name);
    if (link.to || removed == evidence.suspects.removed_names.end()) continue;
    // A link that the base had was left dangling by the side that removed its entity.
    const std::optional<Node> old = evidence.lineages[link.from.id()].base;
    if (old && old->as<Entity>()->find(link.key.key) == link.key.value) continue;
    found.push_back({Damage::Kind::link,
                     fmt::format("the key {} of {} names {}, which {} removed", link.key.key, subject_of(link.from),
                                 link.name, to_string(removed->second)),
                     position_of(link.from)});
  }
}

void find_emptied(const Evidence& evidence, std::vector<Damage>& found) {
  for (const scene::NodeId id : evidence.suspects.brush_models) {
    const Entity entity = *scene::node_with_id(evidence.result.map(), id).as<Entity>();
    if (entity.child_count() == 0)
      found.push_back({Damage::Kind::emptied,
                       fmt::format("{} has no primitive left, as each side took some away", subject_of(entity)),
                       position_of(entity)});
  }
}

/// Brushes that are only added seal no less, so without an opening on one side there is no new leak.
bool may_leak(const Suspects& suspects, const BySide<std::vector<Node>>& placed) {
  const auto floods = [](Node node) { return node.as<Entity>() && node.as<Entity>()->find("origin"); };
  return std::ranges::any_of(both_sides, [&](Side side) {
    return suspects.opens_world[side] &&
           (suspects.opens_world[other(side)] || std::ranges::any_of(placed[other(side)], floods));
  });
}

bool leaks(const Map& map, const assets::Game& game) {
  const geometry::Shapes shapes(map);
  return world::World(shapes, game).verdict() == Verdict::leaks;
}

void find_new_leak(const Evidence& evidence, const LevelState& level, std::vector<Damage>& found) {
  const world::World& world = level.world();
  if (world.verdict() != Verdict::leaks || world.leaks().empty() || leaks(evidence.theirs.map(), level.game())) return;
  Result<Map> ours = parse_map(scene::source(level.map()).text());
  if (ours) ours->set_profile(level.profile());
  if (!ours || leaks(*ours, level.game())) return;
  for (const world::Leak& leak : world.leaks())
    found.push_back({Damage::Kind::leak,
                     leak.gap ? "the map leaks through a gap, though neither side does"
                              : subject_of(leak.entity) + " is in the void, though neither side leaks",
                     leak.gap ? leak.gap->position : scene::origin_of(leak.entity)});
}

}  // namespace

Suspects::Suspects(const Plan& plan) {
  for (const Side side : both_sides) {
    opens_world[side] = opens(*plan.branches[side], plan.base.map(), plan.sides.ours->game());
    placed[side].resize(scene::id_limit(plan.sides[side]->map()));
    for (const Primitive primitive : plan.branches[side]->arrivals()) {
      const PrimitiveEdit* edit = plan.branches[side]->edit(primitive);
      placed[side][primitive.id()] = !edit || edit->form == PrimitiveEdit::Form::moved;
    }
  }
  for (const EntityPlan& entity : plan.entities) {
    for (const Side side : both_sides) {
      const std::optional<Entity>& own = entity[side];
      if (own && !entity.stays && !own->name().empty()) removed_names.emplace(own->name(), other(side));
      if (own) placed[side][own->id()] = !entity.base || own->value("origin") != entity.base->value("origin");
    }
    if (entity.stays && entity.ours && entity.theirs && entity.ours->child_count() > 0 &&
        entity.theirs->child_count() > 0)
      brush_models.push_back(entity.ours->id());
  }
}

Result<std::vector<Damage>> find_damage(const Evidence& evidence) {
  const BySide<std::vector<Node>> placed{placed_by(evidence, Side::ours), placed_by(evidence, Side::theirs)};
  const bool needs_world = may_leak(evidence.suspects, placed);
  const level::Detail detail = needs_world ? level::Detail::triangles : level::Detail::text;
  return level::inspect<std::vector<Damage>>(evidence.result, detail, [&](const LevelState& level) {
    std::vector<Damage> found;
    if (needs_world && !level.is_fragment()) find_new_leak(evidence, level, found);
    find_dead_links(evidence, level, found);
    find_emptied(evidence, found);
    find_overlaps(placed, level.game(), found);
    return found;
  });
}

}  // namespace d3map::merge
