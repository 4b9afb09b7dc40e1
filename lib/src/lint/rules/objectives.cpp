// The Dark Mod's objectives: keys `obj<N>_<field>`, and `obj<N>_<M>_<field>` for their components.
#include <algorithm>
#include <array>
#include <charconv>
#include <map>

#include "assets/entity_class.hpp"
#include "base/suggest.hpp"
#include "base/words.hpp"
#include "lint/links.hpp"
#include "lint/names.hpp"
#include "lint/rules/support.hpp"

namespace d3map::lint {
namespace {

constexpr auto component_types = std::to_array<std::string_view>(
    {"kill", "ko", "ai_find_item", "ai_find_body", "alert", "destroy", "item", "pickpocket", "location", "custom",
     "custom_clocked", "info_location", "distance", "readable_opened", "readable_closed", "readable_page_reached"});
constexpr auto specifiers = std::to_array<std::string_view>(
    {"none", "name", "overall", "group", "classname", "spawnclass", "ai_type", "ai_team", "ai_innocence"});

struct Fields {
  const KeyValue* first = nullptr;
  /// By name in lower case.
  std::map<std::string, const KeyValue*, std::less<>> by_name;

  /// Null if it is absent or empty.
  const KeyValue* find(std::string_view name) const {
    const auto found = by_name.find(name);
    return found == by_name.end() || found->second->value.empty() ? nullptr : found->second;
  }
  bool is(std::string_view name, std::string_view value) const {
    return find(name) != nullptr && base::same_ignoring_case(find(name)->value, value);
  }
};

struct Objective {
  Fields fields;
  std::map<unsigned, Fields> components;
};

/// Removes `<number>_` from the start of the text.
std::optional<unsigned> take_index(std::string_view& text) {
  unsigned index = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), index);
  const auto length = static_cast<std::size_t>(end - text.data());
  if (error != std::errc() || index == 0 || !text.substr(length).starts_with('_')) return std::nullopt;
  text.remove_prefix(length + 1);
  return index;
}

struct Objectives {
  explicit Objectives(const Context& context) {
    if (context.profile() != Profile::darkmod) return;
    for (const Spawn& spawn : context.spawns()) {
      std::map<unsigned, Objective> objectives;
      for (const KeyValue& pair : spawn.entity.keys())
        if (base::starts_ignoring_case(pair.key, "obj")) add(pair, objectives);
      if (!objectives.empty()) by_entity.emplace_back(&spawn, std::move(objectives));
    }
  }

  static void add(const KeyValue& pair, std::map<unsigned, Objective>& objectives) {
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

  std::vector<std::pair<const Spawn*, std::map<unsigned, Objective>>> by_entity;
};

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

void check_malformed(const Context& context, Findings& out) {
  for (const auto& [spawn, objectives] : context.shared<Objectives>().by_entity) {
    if (spawn->modes == 0) continue;
    // A mission's own class may hold the keys that seem to be missing.
    const auto defines_objective = [](const auto& key) { return base::starts_ignoring_case(key.key, "obj1_"); };
    if (spawn->def != nullptr && std::ranges::any_of(spawn->def->keys(), defines_objective)) continue;
    unsigned expected = 1;
    for (const auto& [number, objective] : objectives) {
      if (number != expected)
        out.add(spawn->entity, *objective.fields.first,
                fmt::format("there is no objective {}, which hides the later ones", expected));
      expected = number + 1;
      check_components(spawn->entity, number, objective, out);
    }
  }
}

void check_entity_missing(const Context& context, Findings& out) {
  NameSuggester suggester(context);
  for (const Link& link : objective_links(context)) {
    if (link.from->modes == 0 || context.shared<Names>().exists(link.name)) continue;
    out.add(link.from->entity, *link.key,
            fmt::format("{} names {}, and there is no such entity{}", base::in_quotes(link.key->key),
                        base::in_quotes(link.name), suggester.advice(link.name)))
        .cause = link.name;
  }
}

}  // namespace

std::vector<Link> objective_links(const Context& context) {
  std::vector<Link> links;
  for (const auto& [spawn, objectives] : context.shared<Objectives>().by_entity) {
    const auto add = [&, from = spawn](const KeyValue* pair, std::string_view name) {
      if (name != "-") links.push_back({Link::Kind::reference, from, pair, name, context.named(name)});
    };
    const auto add_field = [&](const Fields& fields, std::string_view name) {
      if (const KeyValue* pair = fields.find(name)) add(pair, pair->value);
    };
    for (const auto& [number, objective] : objectives) {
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
