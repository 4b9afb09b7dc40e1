#include "merge/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/numbers.hpp"
#include "game/effective_keys.hpp"

namespace d3map::merge {
namespace {

/// Counts on from the highest number that any version has after the same stem, so that no old name comes back.
class FreshNames {
 public:
  explicit FreshNames(const Plan& plan) {
    for (const LevelState* level : {&plan.base, plan.sides.ours, plan.sides.theirs})
      for (const Entity entity : level->map().entities()) {
        const std::string_view name = entity.name(), stem = game::without_number(name);
        taken_.insert(name);
        std::int64_t& highest = highest_[base::to_lower(stem)];
        highest = std::max<std::int64_t>(highest, base::leading_integer(name.substr(stem.size())));
      }
  }

  std::string instead_of(std::string_view name) {
    std::string stem(game::without_number(name));
    if (stem.size() == name.size()) stem += '_';
    std::int64_t& highest = highest_[base::to_lower(stem)];
    std::string fresh;
    while (fresh.empty() || taken_.contains(fresh)) fresh = fmt::format("{}{}", stem, ++highest);
    return fresh;
  }

 private:
  game::NameSet taken_;
  std::unordered_map<std::string, std::int64_t> highest_;
};

}  // namespace

std::string_view merged_name(const EntityPlan& entity, Side favoured) {
  if (!entity.ours || !entity.theirs)
    return (entity.ours ? entity.ours : entity.theirs ? entity.theirs : entity.base)->name();
  const std::string_view ours = entity.ours->name(), theirs = entity.theirs->name();
  if (!entity.base || theirs == entity.base->name()) return ours;
  return ours == entity.base->name() || favoured == Side::theirs ? theirs : ours;
}

void settle_name_clashes(Plan& plan) {
  const auto is_named_by = [](const EntityPlan& entity, Side side) {
    return entity[side] && entity[side]->name() == entity.name;
  };
  const auto is_only_named_by = [&](const EntityPlan& entity, Side side) {
    return entity.stays && !entity.name.empty() && is_named_by(entity, side) && !is_named_by(entity, other(side));
  };
  game::NameSet ours;
  for (const EntityPlan& entity : plan.entities)
    if (is_only_named_by(entity, Side::ours)) ours.insert(entity.ours->name());
  std::optional<FreshNames> fresh;
  for (EntityPlan& entity : plan.entities) {
    if (ours.empty() || !is_only_named_by(entity, Side::theirs) || !ours.contains(entity.name)) continue;
    if (!fresh) fresh.emplace(plan);
    plan.renamings.push_back({entity.name, fresh->instead_of(entity.name)});
    entity.name = plan.renamings.back().to;
  }
}

RenamedKeys::RenamedKeys(const LevelState& level, const Plan& plan, const std::vector<std::size_t>& plan_of) {
  struct Mention {
    game::Edge link;
    std::string_view new_name;
  };
  // By their place in the text, the last first, so that replacing one does not shift the next.
  std::map<const char*, Mention, std::greater<>> mentions;
  for (const Entity entity : level.map().entities()) {
    const EntityPlan& planned = plan.entities[plan_of[entity.id()]];
    const std::string_view name = entity.name();
    if (name == planned.name) continue;
    values_[entity.id()]["name"] = planned.name;
    if (name.empty() || planned.name.empty()) continue;
    for (const std::string_view key : game::brush_model_keys)
      if (base::same_ignoring_case(entity.value(key), name)) values_[entity.id()][key] = planned.name;
    for (const game::Edge& link : level.link_graph().to(name))
      if (link.to == entity) mentions.emplace(link.name.data(), Mention{link, planned.name});
  }
  for (const auto& [at, mention] : mentions) {
    const auto& [key, value] = mention.link.key;
    // A link that the entity has from its class is not the map's to change.
    if (mention.link.from.value(key).data() != value.data()) continue;
    std::string& text = values_[mention.link.from.id()].try_emplace(key, value).first->second;
    const auto offset = static_cast<std::size_t>(at - value.data());
    if (offset < text.size()) text.replace(offset, mention.link.name.size(), mention.new_name);
  }
}

std::vector<KeyValue> RenamedKeys::of(Entity entity) const {
  std::vector<KeyValue> keys = game::effective_keys(entity);
  const auto renamed = values_.find(entity.id());
  if (renamed == values_.end()) return keys;
  for (KeyValue& pair : keys)
    if (const auto value = renamed->second.find(pair.key); value != renamed->second.end()) pair.value = value->second;
  return keys;
}

}  // namespace d3map::merge
