// Decides which entities stay, and merges their keys.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "diff/keys.hpp"
#include "game/effective_keys.hpp"
#include "merge/names.hpp"
#include "scene/numbering.hpp"
#include "scene/placement.hpp"

namespace d3map::merge {
namespace {

using Value = std::optional<std::string_view>;

/// A key's value in one version.
struct Setting {
  Value written;
  /// Nothing also if it says no more than its absence.
  Value meant;
};

bool agree(const Setting& a, const Setting& b) {
  return a.meant && b.meant ? game::same_value(*a.meant, *b.meant) : a.meant == b.meant;
}

struct KeyHistory : BySide<Setting> {
  Setting base;

  bool changed_by(Side side) const { return !agree(base, (*this)[side]); }
};

struct KeyOrder {
  bool operator()(std::string_view a, std::string_view b) const { return game::key_precedes(a, b); }
};
using KeyHistories = std::map<std::string_view, KeyHistory, KeyOrder>;

std::optional<std::string> owned(Value value) { return value ? std::optional(std::string(*value)) : std::nullopt; }

bool have_same_key_texts(Entity a, Entity b) {
  return std::ranges::equal(a.keys(), b.keys(),
                            [](const KeyValue& x, const KeyValue& y) { return x.key == y.key && x.value == y.value; });
}

/// DarkRadiant gives the name of a deleted entity to the next new one. Another class or model far away is such a one.
bool is_replaced(Entity before, Entity after) {
  constexpr double far_away = 256;
  const auto model = [](Entity entity) { return entity.child_count() > 0 ? "" : entity.value("model"); };
  return (before.classname() != after.classname() || model(before) != model(after)) &&
         glm::distance(scene::origin_of(before), scene::origin_of(after)) > far_away;
}

void list_entities(Plan& plan) {
  plan.plan_of_base.resize(scene::id_limit(plan.base.map()));
  for (const Side side : both_sides) plan.plan_of[side].resize(scene::id_limit(plan.sides[side]->map()));
  const auto add = [&](std::optional<Entity> old, std::optional<Entity> ours, std::optional<Entity> theirs) {
    if (old) plan.plan_of_base[old->id()] = plan.entities.size();
    if (ours) plan.plan_of.ours[ours->id()] = plan.entities.size();
    if (theirs) plan.plan_of.theirs[theirs->id()] = plan.entities.size();
    EntityPlan& entity = plan.entities.emplace_back(EntityPlan{{{ours, theirs}, old}});
    entity.stays = !old || (ours && theirs);
    entity.name = merged_name(entity, plan.favoured());
    entity.origin_from = ours ? Side::ours : Side::theirs;
  };
  for (const Entity entity : plan.base.map().entities())
    add(entity, plan.branches.ours->partner(entity), plan.branches.theirs->partner(entity));
  for (const Entity entity : plan.sides.ours->map().entities()) {
    if (plan.branches.ours->partner(entity)) continue;
    const auto twin = plan.twins.ours.find(entity.id());
    add(std::nullopt, entity, twin == plan.twins.ours.end() ? std::nullopt : twin->second.as<Entity>());
  }
  for (const Entity entity : plan.sides.theirs->map().entities())
    if (!plan.branches.theirs->partner(entity) && !plan.twins.theirs.contains(entity.id()))
      add(std::nullopt, std::nullopt, entity);
}

class KeyMerger {
 public:
  explicit KeyMerger(Plan& plan)
      : plan_(plan),
        base_(plan.base, plan, plan.plan_of_base),
        ours_(*plan.sides.ours, plan, plan.plan_of.ours),
        theirs_(*plan.sides.theirs, plan, plan.plan_of.theirs) {}

  /// What the side has done to the keys, for a person. Empty if nothing.
  std::string describe_changes(const EntityPlan& entity, Side side) const {
    std::vector<std::string> parts;
    if (entity[side]->name() != entity.base->name())
      parts.push_back(fmt::format("renamed it {}", entity[side]->name()));
    for (const auto& [key, history] : histories_of(entity))
      if (history.changed_by(side))
        parts.push_back(history[side].written ? fmt::format("set {} to {}", key, *history[side].written)
                                              : fmt::format("removed {}", key));
    return fmt::format("{}", fmt::join(parts, ", "));
  }

  void merge(std::size_t index) {
    EntityPlan& entity = plan_.entities[index];
    const Side kept = entity.ours ? Side::ours : Side::theirs;
    const bool in_all = entity.base && entity.ours && entity.theirs;
    const bool is_as_kept = !in_all || (have_same_key_texts(*entity.base, *entity.theirs) &&
                                        !base_.affects(*entity.base) && !theirs_.affects(*entity.theirs));
    if (is_as_kept && !renamed(kept).affects(*entity[kept])) return;

    if (in_all) note_name_conflict(index);
    const KeyHistories histories = histories_of(entity);
    const bool turned_twice = in_all && note_turn_conflict(index, histories);
    for (const auto& [key, history] : histories) {
      const Side side = !in_all                                         ? kept
                        : turned_twice && diff::is_orientation_key(key) ? plan_.favoured()
                                                                        : choose(index, key, history);
      const Value value =
          base::same_ignoring_case(key, "name") && !entity.name.empty() ? entity.name : history[side].written;
      if (value == entity[kept]->find(key)) continue;
      if (base::same_ignoring_case(key, "origin")) {
        entity.origin_from = side;
        entity.origin_changes = true;
      }
      entity.key_steps.push_back({key, owned(value), index_in_theirs(entity, key, value)});
    }
    std::ranges::stable_sort(entity.key_steps, {}, &KeyStep::as_theirs);
  }

 private:
  const RenamedKeys& renamed(Side side) const { return side == Side::ours ? ours_ : theirs_; }

  KeyHistories histories_of(const EntityPlan& entity) const {
    KeyHistories histories;
    const auto setting = [](Entity owner, const KeyValue& pair) {
      return Setting{pair.value, diff::says_nothing(owner, pair) ? Value() : pair.value};
    };
    for (const Side side : both_sides)
      if (entity[side])
        for (const KeyValue& pair : renamed(side).of(*entity[side]))
          histories[pair.key][side] = setting(*entity[side], pair);
    if (entity.base)
      for (const KeyValue& pair : base_.of(*entity.base)) histories[pair.key].base = setting(*entity.base, pair);
    return histories;
  }

  static std::optional<std::size_t> index_in_theirs(const EntityPlan& entity, std::string_view key, Value value) {
    if (!entity.theirs || !value) return std::nullopt;
    const std::span<const KeyValue> keys = entity.theirs->keys();
    for (std::size_t i = keys.size(); i-- > 0;)
      if (base::same_ignoring_case(keys[i].key, key)) return keys[i].value == *value ? std::optional(i) : std::nullopt;
    return std::nullopt;
  }

  Side choose(std::size_t index, std::string_view key, const KeyHistory& history) {
    if (agree(history.ours, history.theirs)) return Side::ours;
    const EntityPlan& entity = plan_.entities[index];
    std::string aspect = fmt::format("key {}", key);
    for (const Side side : {Side::theirs, Side::ours}) {
      if (history.changed_by(side)) continue;
      if (!is_replaced(*entity.base, *entity[side]) || is_replaced(*entity.base, *entity[other(side)]))
        return other(side);
      aspect += fmt::format(", where {} has given the name to another thing", to_string(side));
    }
    note(index, std::move(aspect), history.base.written, history.ours.written, history.theirs.written);
    return plan_.favoured();
  }

  void note_name_conflict(std::size_t index) {
    const EntityPlan& entity = plan_.entities[index];
    const std::string_view was = entity.base->name(), ours = entity.ours->name(), theirs = entity.theirs->name();
    if (ours != was && theirs != was && ours != theirs && !ours.empty() && !theirs.empty())
      note(index, "key name", was, ours, theirs);
  }

  /// A `rotation` of one side would silence an `angle` of the other, so these keys count as one.
  bool note_turn_conflict(std::size_t index, const KeyHistories& histories) {
    BySide<bool> turned;
    std::vector<KeyHistories::const_pointer> differing;
    for (const auto& each : histories) {
      if (!diff::is_orientation_key(each.first)) continue;
      for (const Side side : both_sides) turned[side] |= each.second.changed_by(side);
      if (!agree(each.second.ours, each.second.theirs)) differing.push_back(&each);
    }
    if (!turned.ours || !turned.theirs) return false;
    for (const auto* each : differing)
      note(index, fmt::format("key {}", each->first), each->second.base.written, each->second.ours.written,
           each->second.theirs.written);
    return !differing.empty();
  }

  void note(std::size_t index, std::string aspect, Value was, Value ours, Value theirs) {
    const EntityPlan& entity = plan_.entities[index];
    if (index != last_noted_) position_ = position_of(*entity[plan_.favoured()]);
    last_noted_ = index;
    plan_.disputes.push_back({{Conflict::Kind::key, subject_of(*entity.ours), std::move(aspect), owned(was),
                               owned(ours), owned(theirs), position_},
                              index});
  }

  Plan& plan_;
  RenamedKeys base_;
  RenamedKeys ours_;
  RenamedKeys theirs_;
  std::optional<std::size_t> last_noted_;
  Vec3 position_{0};
};

/// How many of its primitives hold work of the keeper that would go with the entity.
std::size_t count_endangered(const Plan& plan, Entity entity, Side keeper) {
  const Branch& branch = *plan.branches[keeper];
  return static_cast<std::size_t>(std::ranges::count_if(entity.primitives(), [&](Primitive primitive) {
    const std::optional<Primitive> old = branch.partner(primitive);
    const PrimitiveEdit* edit = branch.edit(primitive);
    return !old || (edit && (edit->reparented || (edit->matters() && !plan.branches[other(keeper)]->partner(*old))));
  }));
}

void settle_removals(Plan& plan) {
  std::optional<KeyMerger> keys;
  for (std::size_t index = 0; index < plan.entities.size(); ++index) {
    EntityPlan& entity = plan.entities[index];
    if (entity.stays || (!entity.ours && !entity.theirs)) continue;
    if (!keys) keys.emplace(plan);
    const Side keeper = entity.ours ? Side::ours : Side::theirs;
    BySide<std::string> deeds{"removed it", "removed it"};
    deeds[keeper] = keys->describe_changes(entity, keeper);
    if (const std::size_t count = count_endangered(plan, *entity[keeper], keeper); count > 0)
      deeds[keeper] += fmt::format("{}changed {} of its primitives", deeds[keeper].empty() ? "" : ", ", count);
    if (deeds[keeper].empty()) continue;
    entity.disputed = true;
    entity.stays = plan.winner.value_or(keeper) == keeper;
    plan.disputes.push_back({{Conflict::Kind::removal, subject_of(*entity[keeper]), "removed and changed", std::nullopt,
                              deeds.ours, deeds.theirs, position_of(*entity[keeper])},
                             index});
  }
}

}  // namespace

std::string subject_of(Node node) {
  const Entity entity = *scene::entity_of(node);
  std::string name(scene::is_worldspawn(entity) ? "worldspawn" : entity.name());
  if (name.empty()) name = "a nameless entity";
  if (node != entity) return fmt::format("a {} of {}", to_string(node.kind()), name);
  return scene::is_worldspawn(entity) ? name : fmt::format("{} ({})", name, entity.classname());
}

Vec3 position_of(Entity entity) {
  if (const Box box = diff::place_of(entity); !box.empty()) return box.center();
  for (const Entity each : Children<Entity>(*entity.parent()))
    if (each.find("origin") && !scene::is_worldspawn(each)) return scene::origin_of(each);
  return Vec3(0);
}

void plan_entities(Plan& plan) {
  list_entities(plan);
  settle_removals(plan);
  settle_name_clashes(plan);
  KeyMerger keys(plan);
  for (std::size_t index = 0; index < plan.entities.size(); ++index)
    if (plan.entities[index].stays) keys.merge(index);
}

}  // namespace d3map::merge
