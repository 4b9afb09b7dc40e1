// What The Dark Mod's objectives say about each other, and the loot that they ask for.
#include "game/objective_logic.hpp"

#include <algorithm>
#include <array>

#include "base/numbers.hpp"
#include "base/words.hpp"
#include "game/loot.hpp"
#include "game/objectives.hpp"
#include "game/spawn_keys.hpp"
#include "lint/rules/spawned.hpp"

namespace d3map::lint {
namespace {

bool adds_objectives(const Spawn& spawn) { return spawn.seems_a("CTarget_AddObjectives"); }

/// The objectives of all entities join one list, in an order that triggers decide.
struct ObjectiveList {
  explicit ObjectiveList(const LevelState& level) {
    for (const Spawn* spawn : spawned_in_darkmod(level)) {
      std::map<unsigned, game::Objective> objectives = game::objectives_of(spawn->entity, level.profile());
      if (spawn->def != nullptr && !game::keys_starting(*spawn->def, "obj1_").empty()) counted = false;
      if (objectives.empty() && !adds_objectives(*spawn)) continue;
      count += objectives.size();
      holders.emplace_back(spawn, std::move(objectives));
    }
    counted &= !level.is_fragment() && level.reading().errors.empty();
  }

  std::vector<std::pair<const Spawn*, std::map<unsigned, game::Objective>>> holders;
  /// The most that there can be.
  std::size_t count = 0;
  /// Whether `count` holds.
  bool counted = true;
};

bool is_within(int number, std::size_t count) { return number >= 1 && static_cast<std::size_t>(number) <= count; }

std::string numbering(std::string_view things, std::size_t count) {
  return count == 0 ? fmt::format("there are no {}", things)
                    : fmt::format("the {} are numbered from 1 to {}", things, count);
}

void check_logic_key(const Spawn& spawn, const KeyValue& pair, std::string_view things,
                     std::optional<std::size_t> count, Findings& out) {
  const game::Logic logic = game::read_logic(pair.value);
  const auto report = [&](const std::string& what) -> Draft& {
    Draft& finding =
        out.add(spawn.entity, pair.key, fmt::format("in the logic {}, {}", base::in_quotes(pair.value), what));
    if (logic.fault.empty() || !adds_objectives(spawn)) finding.severity = Severity::warning;
    return finding;
  };
  if (!logic.fault.empty()) return static_cast<void>(report(logic.fault));
  const auto stray = std::ranges::find_if(logic.numbers, [&](int each) { return count && !is_within(each, *count); });
  if (count && stray != logic.numbers.end())
    report(fmt::format("{} is never true, as {}", *stray, numbering(things, *count))).remedy = "Correct the number.";
  else if (logic.negates_bracket)
    report("the game ignores the NOT before a bracket").remedy = "Put NOT before single numbers only.";
  else if (logic.mixes_operators)
    report("the game applies OR before AND").remedy = "Add brackets to say what is meant.";
}

void check_objective_logic(const LevelState& level, Findings& out) {
  const auto& list = level.shared<ObjectiveList>();
  for (const auto& [spawn, objectives] : list.holders) {
    for (const auto& [number, objective] : objectives)
      for (const std::string_view field : {"logic_success", "logic_failure"})
        if (const KeyValue* pair = objective.fields.find(field); pair != nullptr && !objective.components.empty())
          check_logic_key(*spawn, *pair, "components", objective.components.rbegin()->first, out);
    for (const KeyValue& pair : game::own_keys_starting(spawn->entity, "mission_logic_")) {
      const std::string key = base::to_lower(pair.key);
      const std::size_t suffix = std::string_view("mission_logic_success").size();
      constexpr std::array<std::string_view, 4> suffixes{"", "_diff_0", "_diff_1", "_diff_2"};
      if ((key.starts_with("mission_logic_success") || key.starts_with("mission_logic_failure")) &&
          std::ranges::find(suffixes, key.substr(suffix)) != suffixes.end())
        check_logic_key(*spawn, pair, "objectives", list.counted ? std::optional(list.count) : std::nullopt, out);
    }
  }
}

void check_objective_number(const Spawn& spawn, const KeyValue& pair, std::string_view number,
                            const ObjectiveList& list, Findings& out) {
  const int value = base::leading_integer(number);
  if (value >= 1 && (!list.counted || is_within(value, list.count))) return;
  out.add(spawn.entity, pair.key,
          fmt::format("{} names the objective {}, but {}", base::in_quotes(pair.key), base::in_quotes(number),
                      list.counted ? numbering("objectives", list.count) : "they are numbered from 1"));
}

void check_component_id(const Spawn& spawn, const KeyValue& pair, const ObjectiveList& list, Findings& out) {
  const std::size_t comma = pair.value.find(',');
  const int component = comma == std::string_view::npos ? 0 : base::leading_integer(pair.value.substr(comma + 1));
  if (component < 1)
    return static_cast<void>(out.add(
        spawn.entity, pair.key, base::in_quotes(pair.value) + " is not an objective and a component, as in \"2,1\""));
  check_objective_number(spawn, pair, pair.value.substr(0, comma), list, out);
  if (!list.counted || list.holders.size() != 1) return;
  const auto& objectives = list.holders.front().second;
  const auto objective = objectives.find(static_cast<unsigned>(base::leading_integer(pair.value)));
  if (objective != objectives.end() && !is_within(component, objective->second.components.size()))
    out.add(spawn.entity, pair.key, fmt::format("objective {} has no component {}", objective->first, component));
}

void check_objective_numbers(const LevelState& level, Findings& out) {
  const auto& list = level.shared<ObjectiveList>();
  for (const Spawn* spawn : spawned_in_darkmod(level)) {
    if (spawn->seems_a("CTarget_SetObjectiveState") || spawn->seems_a("CTarget_SetObjectiveVisibility"))
      for (const KeyValue& pair : game::own_keys_starting(spawn->entity, "obj_id"))
        check_objective_number(*spawn, pair, pair.value, list, out);
    if (spawn->seems_a("CTarget_SetObjectiveComponentState"))
      for (const KeyValue& pair : game::own_keys_starting(spawn->entity, "comp_id"))
        check_component_id(*spawn, pair, list, out);
  }
  for (const auto& [spawn, objectives] : list.holders) {
    for (const auto& [number, objective] : objectives) {
      if (const KeyValue* pair = objective.fields.find("enabling_objs"))
        for (const std::string_view word : base::split_words(pair->value))
          if (base::whole_number(word)) check_objective_number(*spawn, *pair, word, list, out);
      if (const KeyValue* pair = objective.fields.find("difficulty"))
        for (const std::string_view word : base::split_words(pair->value))
          if (!base::whole_number(word) || !is_within(base::leading_integer(word) + 1, game::difficulty_count))
            out.add(spawn->entity, *pair, fmt::format("the difficulty {} is not 0, 1 or 2", base::in_quotes(word)));
    }
  }
}

/// The group of loot that a component counts, if it is a loot goal.
std::optional<game::LootGroup> loot_group_of(const game::Fields& component) {
  if (!component.is("type", "item") || component.find("args") == nullptr) return std::nullopt;
  if (const KeyValue* negated = component.find("not"); negated != nullptr && base::leading_integer(negated->value) != 0)
    return std::nullopt;
  if (component.is("spec1", "overall")) return game::LootGroup::total;
  const KeyValue* group = component.is("spec1", "group") ? component.find("spec_val1") : nullptr;
  if (group == nullptr) return std::nullopt;
  return component.is("spec_val2", "loot_total") ? game::LootGroup::total : game::loot_group_named(group->value);
}

bool applies_at(const game::Objective& objective, std::size_t difficulty) {
  const KeyValue* levels = objective.fields.find("difficulty");
  return levels == nullptr || std::ranges::any_of(base::split_words(levels->value), [&](std::string_view word) {
           return base::whole_number(word) == static_cast<double>(difficulty);
         });
}

void check_loot_goal(const Spawn& spawn, const game::Objective& objective, const KeyValue& amount,
                     game::LootGroup group, const game::Loot& loot, Findings& out) {
  const int goal = base::leading_integer(amount.value);
  std::string shortfalls;
  for (std::size_t difficulty = 0; difficulty < game::difficulty_count; ++difficulty) {
    const std::int64_t placed = loot.amount(group, difficulty);
    if (((spawn.modes >> difficulty) & 1U) != 0 && applies_at(objective, difficulty) && placed < goal)
      shortfalls += fmt::format("{}{} on difficulty {}", shortfalls.empty() ? "" : ", ", placed, difficulty);
  }
  if (!shortfalls.empty())
    out.add(spawn.entity, amount,
            fmt::format("the goal is {} in {}, but the map has only {}", goal, game::name_of(group), shortfalls));
}

void check_loot_goals(const LevelState& level, Findings& out) {
  std::optional<game::Loot> loot;
  for (const auto& [spawn, objectives] : level.shared<ObjectiveList>().holders) {
    for (const auto& [number, objective] : objectives) {
      for (const auto& [index, component] : objective.components) {
        const std::optional<game::LootGroup> group = loot_group_of(component);
        if (!group) continue;
        if (!level.game().is_whole()) return out.skip(base_game_needed(level));
        if (!loot) loot.emplace(level.spawns(), level.profile());
        if (!loot->doubt().empty()) return out.skip("cannot add up the loot, as " + loot->doubt());
        check_loot_goal(*spawn, objective, *component.find("args"), *group, *loot, out);
      }
    }
  }
}

}  // namespace

Rules objective_logic_rules() {
  return {
      {.id = "objective-logic-invalid",
       .severity = Severity::error,
       .summary = "Dark Mod success or failure logic that the game refuses, or reads otherwise than it seems",
       .why = "Logic is made of numbers, `AND`, `OR`, `NOT` and brackets, and anything else stops the game. These only "
              "warn: a number that does not exist, which is never true; `NOT` before a bracket, which is ignored; and "
              "`AND` beside `OR` without brackets, where the game applies `OR` first.",
       .remedy = "Write it as in `1 AND (2 OR NOT 3)`.",
       .check = check_objective_logic},
      {.id = "objective-number-invalid",
       .summary = "A number that names no Dark Mod objective, component or difficulty",
       .why =
           "An `obj_id` or `comp_id` that names nothing changes nothing, an unknown number in `enabling_objs` keeps "
           "an objective from ever completing, and an objective is hidden on the difficulties that it does not list.",
       .remedy = "Number objectives and components from 1, and difficulties from 0.",
       .check = check_objective_numbers},
      {.id = "loot-goal-unreachable",
       .summary = "A Dark Mod loot goal above the loot that spawns on its difficulty",
       .why =
           "The objective cannot be completed, and the game does not notice. Attachments such as purses count, and so "
           "does loot that spawns only by chance. The rule is skipped if something else may make loot, such as "
           "an entity that drops some.",
       .remedy = "Lower the goal, or place more loot. If a script gives the rest, suppress the finding.",
       .needs = {.sound_syntax = true, .whole_map = true},
       .check = check_loot_goals},
  };
}

}  // namespace d3map::lint
