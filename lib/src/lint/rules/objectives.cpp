
#include <algorithm>
#include <array>

#include "base/suggest.hpp"
#include "game/objectives.hpp"
#include "lint/naming.hpp"
#include "lint/rules/support.hpp"

namespace d3map::lint {
namespace {

using game::Fields;
using game::Objective;

constexpr auto component_types = std::to_array<std::string_view>(
    {"kill", "ko", "ai_find_item", "ai_find_body", "alert", "destroy", "item", "pickpocket", "location", "custom",
     "custom_clocked", "info_location", "distance", "readable_opened", "readable_closed", "readable_page_reached"});
constexpr auto specifiers = std::to_array<std::string_view>(
    {"none", "name", "overall", "group", "classname", "spawnclass", "ai_type", "ai_team", "ai_innocence"});

void check_word(Entity entity, const KeyValue* pair, std::span<const std::string_view> words, std::string_view kind,
                Findings& out) {
  const auto is_value = [&](std::string_view word) { return base::same_ignoring_case(word, pair->value); };
  if (pair != nullptr && std::ranges::none_of(words, is_value))
    out.add(entity, *pair,
            fmt::format("{} is no {}{}", base::in_quotes(pair->value), kind,
                        did_you_mean(base::nearest_name(pair->value, words))));
}

void check_components(Entity entity, unsigned number, const Objective& objective, Findings& out) {
  const auto report = [&](const Fields& fields, const std::string& message) {
    out.add(entity, *fields.first, message).cause = message;
  };
  if (objective.components.empty())
    report(objective.fields,
           fmt::format("objective {} has no components, so the game skips it and renumbers the later ones", number));
  unsigned expected = 1;
  for (const auto& [index, fields] : objective.components) {
    if (index != expected)
      report(fields, fmt::format("objective {} has no component {}, which hides the later ones", number, expected));
    expected = index + 1;
    if (fields.find("type") == nullptr)
      report(fields, fmt::format("component {} of objective {} has no type", index, number));
    check_word(entity, fields.find("type"), component_types, "type of component", out);
    for (const std::string_view key : {"spec1", "spec2"})
      check_word(entity, fields.find(key), specifiers, "specifier", out);
  }
}

void check_malformed(const LevelState& level, Findings& out) {
  for (const Spawn& spawn : level.spawns()) {
    const std::map<unsigned, Objective> objectives = game::objectives_of(spawn.entity, level.profile());
    if (spawn.modes == 0 || objectives.empty()) continue;
    // A mission's own class may hold the keys that seem to be missing.
    const auto defines_objective = [](const auto& key) { return base::starts_ignoring_case(key.key, "obj1_"); };
    if (spawn.def != nullptr && std::ranges::any_of(spawn.def->keys(), defines_objective)) continue;
    unsigned expected = 1;
    for (const auto& [number, objective] : objectives) {
      if (number != expected)
        out.add(spawn.entity, *objective.fields.first,
                fmt::format("there is no objective {}, which hides the later ones", expected));
      expected = number + 1;
      check_components(spawn.entity, number, objective, out);
    }
  }
}

void check_entity_missing(const LevelState& level, Findings& out) {
  NameSuggester suggester(level);
  for (const Link& link : level.links().of_objectives) {
    if (link.from->modes == 0 || level.names().exists(link.name)) continue;
    out.add(link.from->entity, *link.key,
            fmt::format("{} names {}, and there is no such entity{}", base::in_quotes(link.key->key),
                        base::in_quotes(link.name), suggester.advice(link.name)))
        .cause = link.name;
  }
}

}  // namespace

Rules objective_rules() {
  return {
      {.id = "objective-entity-missing",
       .summary = "A Dark Mod objective that names no entity",
       .why = "The component never matches, so the objective may be impossible to complete. Case matters.",
       .remedy = "Correct the name in the objectives editor.",
       .needs = {.sound_syntax = true, .whole_map = true},
       .check = check_entity_missing},
      {.id = "objective-malformed",
       .severity = Severity::error,
       .summary = "A Dark Mod objective with a gap, no components, or an unknown type or specifier",
       .why = "A gap in the numbers hides all later objectives or components. An empty objective is skipped, which "
              "shifts the later numbers. An unknown specifier counts as `none`, and an unknown type hangs the game.",
       .remedy = "Correct it in the objectives editor.",
       .check = check_malformed},
  };
}

}  // namespace d3map::lint
