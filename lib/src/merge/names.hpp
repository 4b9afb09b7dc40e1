// The names in the result, and the keys of each version as they read once those names are in force.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "merge/plan.hpp"

namespace d3map::merge {

/// What an entity is to be called, going by the three versions alone.
std::string_view merged_name(const EntityPlan& entity, Side favoured);

/// Renames those of theirs whose names ours has given to other entities.
void settle_name_clashes(Plan& plan);

class RenamedKeys {
 public:
  /// `plan_of` leads from the level's entities to their plans.
  RenamedKeys(const LevelState& level, const Plan& plan, const std::vector<std::size_t>& plan_of);

  /// Whether a name, a brush model or a link of the entity reads otherwise.
  bool affects(Entity entity) const { return values_.contains(entity.id()); }
  /// As game::effective_keys().
  std::vector<KeyValue> of(Entity entity) const;

 private:
  /// By entity and key.
  std::unordered_map<scene::NodeId,
                     std::unordered_map<std::string_view, std::string, base::HashIgnoringCase, base::SameIgnoringCase>>
      values_;
};

}  // namespace d3map::merge
