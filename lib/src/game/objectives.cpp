#include "game/objectives.hpp"

#include "base/profile_facts.hpp"
#include "base/words.hpp"
#include "game/spawn_keys.hpp"

namespace d3map::game {
namespace {

void add_objective_key(const KeyValue& pair, std::map<unsigned, Objective>& objectives) {
  std::string_view rest = pair.key.substr(3);
  const std::optional<unsigned> number = take_index(rest);
  if (!number) return;
  Objective& objective = objectives[*number];
  if (objective.fields.first == nullptr) objective.fields.first = &pair;
  const std::optional<unsigned> component = take_index(rest);
  Fields& fields = component ? objective.components[*component] : objective.fields;
  if (fields.first == nullptr) fields.first = &pair;
  fields.by_name[base::to_lower(rest)] = &pair;
}

}  // namespace

std::map<unsigned, Objective> objectives_of(Entity entity, Profile profile) {
  std::map<unsigned, Objective> objectives;
  for (const KeyValue& pair : entity.keys())
    if (facts::has_missions(profile) && base::starts_ignoring_case(pair.key, "obj"))
      add_objective_key(pair, objectives);
  return objectives;
}

std::vector<Link> objective_links(const Spawns& spawns) {
  std::vector<Link> links;
  for (const Spawn& spawn : spawns.all()) {
    const auto add = [&](const KeyValue* pair, std::string_view name) {
      if (name != "-") links.push_back({Link::Kind::reference, &spawn, pair, name, spawns.named(name)});
    };
    const auto add_field = [&](const Fields& fields, std::string_view name) {
      if (const KeyValue* pair = fields.find(name)) add(pair, pair->value);
    };
    for (const auto& [number, objective] : objectives_of(spawn.entity, spawns.profile())) {
      add_field(objective.fields, "target_complete");
      add_field(objective.fields, "target_failed");
      for (const auto& [index, fields] : objective.components) {
        const bool location = fields.is("type", "info_location");
        if (location || fields.is("spec1", "name")) add_field(fields, "spec_val1");
        if (location ? !fields.is("spec2", "group") : fields.is("spec2", "name")) add_field(fields, "spec_val2");
        const KeyValue* arguments = fields.is("type", "distance") ? fields.find("args") : nullptr;
        if (arguments == nullptr) continue;
        const std::vector<std::string_view> words = base::split_words(arguments->value);
        for (std::size_t i = 0; i < std::min<std::size_t>(2, words.size()); ++i) add(arguments, words[i]);
      }
    }
  }
  return links;
}

}  // namespace d3map::game
