#include "diff/diff.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <unordered_map>

#include "base/text.hpp"
#include "base/words.hpp"
#include "diff/entity_matcher.hpp"
#include "diff/keys.hpp"
#include "diff/primitive_matcher.hpp"
#include "diff/turn.hpp"
#include "game/link_graph.hpp"
#include "game/links.hpp"
#include "geometry/pivot.hpp"
#include "geometry/surfaces.hpp"
#include "scene/placement.hpp"

namespace d3map::diff {
namespace {

/// New names by old ones.
using Renames = std::unordered_map<std::string_view, std::string_view>;

bool is_renamed(Entity before, Entity after) { return before.name() != after.name() && !scene::is_worldspawn(after); }

/// Such a link still means the same entities. Any other key that goes from the old name to the new one has changed.
bool follows_renames(const KeyChange& key, const Renames& renames) {
  if (renames.empty() || !key.before || !key.after) return false;
  const auto is_it = [&](std::string_view name) { return base::same_ignoring_case(key.key, name); };
  if (!game::may_be_link(key.key) && std::ranges::none_of(game::brush_model_keys, is_it)) return false;
  const auto follows = [&](std::string_view was, std::string_view now) {
    const auto rename = renames.find(was);
    return rename != renames.end() ? now == rename->second : now == was;
  };
  if (follows(*key.before, *key.after)) return true;
  const std::vector<std::string_view> old_words = base::split_words(*key.before), words = base::split_words(*key.after);
  return old_words != words && std::ranges::equal(old_words, words, follows);
}

/// A `model` or `targetname` that only one version has, and that repeats the name of the one that has a name. Without
/// `Version`, an entity's primitives are its model anyway.
bool only_spells_name(const KeyChange& key, Entity before, Entity after) {
  if (key.before && key.after) return false;
  const Entity with = key.before ? before : after, without = key.before ? after : before;
  const std::string_view value = key.before ? *key.before : *key.after;
  if (base::same_ignoring_case(key.key, "targetname")) return with.name().empty() && value == without.name();
  return base::same_ignoring_case(key.key, "model") && value == with.name() && with.child_count() > 0 &&
         (without.name().empty() || !scene::Access::storage(without).version);
}

/// The point that the entity turns about.
Vec3 pivot_in_world(Entity entity) { return scene::origin_of(entity) + geometry::pivot_of(entity).value_or(Vec3(0)); }

/// `is_pivot` says that the primitives stayed where they were, so that a new origin moves nothing.
void compare_entity(Entity before, Entity after, const Renames& renames, bool is_pivot, std::vector<Change>& changes) {
  const auto add = [&](ChangeKind kind) -> Change& {
    return changes.emplace_back(Change{kind, before, after, place_of(after)});
  };
  std::vector<KeyChange> keys = compare_keys(before, after);
  const bool renamed = is_renamed(before, after);
  if (renamed) add(ChangeKind::renamed);
  std::erase_if(keys, [&](const KeyChange& key) {
    if (base::same_ignoring_case(key.key, "name")) return renamed;
    if (base::same_ignoring_case(key.key, "origin")) {
      const bool swapped = after.child_count() > 0 && swaps_kind_of_pivot(before, after);
      const Vec3 offset =
          swapped ? pivot_in_world(after) - pivot_in_world(before) : scene::origin_of(after) - scene::origin_of(before);
      if (swapped && glm::length(offset) <= distance_tolerance) return true;
      if (is_pivot || offset == Vec3(0) || scene::is_worldspawn(after)) return false;
      add(ChangeKind::moved).offset = offset;
      return true;
    }
    return follows_renames(key, renames) || only_spells_name(key, before, after);
  });
  if (keys.empty()) return;
  Change& change = add(ChangeKind::keys);
  if (std::ranges::any_of(keys, is_orientation_key, &KeyChange::key))
    change.turn = turn_between(before.placement().axes, after.placement().axes);
  change.keys = std::move(keys);
}

}  // namespace

std::string_view to_string(ChangeKind kind) {
  constexpr std::array<std::string_view, 8> names{"added", "removed",  "renamed",    "moved",
                                                  "keys",  "reshaped", "retextured", "reparented"};
  return names.at(static_cast<std::size_t>(kind));
}

Box place_of(Entity entity) {
  Box box;
  if (scene::is_worldspawn(entity)) return box;
  geometry::BrushShaper shaper;
  const Transform placement = invertible_placement(entity);
  for (const Primitive primitive : entity.primitives())
    box.add(geometry::primitive_bounds(primitive, placement, shaper));
  if (box.empty() && entity.find("origin")) box.add(scene::origin_of(entity));
  return box;
}

std::vector<Change> compare(const Map& before, const Map& after, const assets::Game& game,
                            std::optional<Vec2> texture_size) {
  if (&before == &after) return {};
  Pairing pairing(before, after);
  pair_entities(before, after, pairing);
  PrimitiveChanges primitives = compare_primitives(before, after, {game, texture_size}, pairing);
  std::vector<Change> changes = std::move(primitives.changes);

  Renames renames;
  for (const Entity entity : before.entities()) {
    const std::optional<Node> partner = pairing.partner(entity);
    if (!partner)
      changes.push_back({ChangeKind::removed, entity, std::nullopt, place_of(entity)});
    else if (const Entity now = *partner->as<Entity>(); is_renamed(entity, now) && !entity.name().empty())
      renames.emplace(entity.name(), now.name());
  }
  for (const Entity entity : after.entities()) {
    if (const std::optional<Node> partner = pairing.partner(entity))
      compare_entity(*partner->as<Entity>(), entity, renames, primitives.only_pivot_moved(entity), changes);
    else
      changes.push_back({ChangeKind::added, std::nullopt, entity, place_of(entity)});
  }
  std::ranges::sort(changes, {}, [](const Change& change) {
    return std::tuple(change.node().kind() != NodeKind::entity, change.kind, change.node().id());
  });
  return changes;
}

}  // namespace d3map::diff
