// What a project asks of its own maps: budgets, and keys that entities must or must not have.
#include "lint/rules/project.hpp"

#include <algorithm>
#include <cmath>

#include "base/encoding.hpp"
#include "d3map/scene.hpp"
#include "lint/rules/support.hpp"

namespace d3map::lint {
namespace {

std::size_t count_kind(const LevelState& level, NodeKind kind) {
  std::size_t count = 0;
  for (const Entity entity : level.map().entities())
    for (const Primitive primitive : entity.primitives()) count += primitive.kind() == kind ? 1U : 0U;
  return count;
}

std::size_t count_lights(const LevelState& level) {
  return static_cast<std::size_t>(
      std::ranges::count_if(level.spawns(), [](const Spawn& spawn) { return spawn.is_a("idLight"); }));
}

std::size_t world_size(const LevelState& level) {
  Box box;
  for (const Entity entity : level.map().entities())
    if (entity.child_count() > 0) box.add(level.scene().bounds(entity));
  const Vec3 size = box.size();
  return box.empty() ? 0 : static_cast<std::size_t>(std::ceil(std::min(std::max({size.x, size.y, size.z}), 1e15)));
}

void check_budgets(const LevelState& level, Findings& out) {
  const config::Budgets& budgets = level.settings().budgets;
  const auto check = [&](std::optional<std::size_t> budget, std::string_view unit, const auto& measure) {
    if (!budget) return;
    if (const std::size_t used = measure(); used > *budget)
      out.add_to_map(fmt::format("the map has {} {}, and the budget is {}", used, unit, *budget)).cause = unit;
  };
  check(budgets.entities, "entities", [&] { return level.spawns().size(); });
  check(budgets.brushes, "brushes", [&] { return count_kind(level, NodeKind::brush); });
  check(budgets.patches, "patches", [&] { return count_kind(level, NodeKind::patch); });
  check(budgets.lights, "lights", [&] { return count_lights(level); });
  check(budgets.world_size, "units from end to end", [&] { return world_size(level); });
}

bool matches(const Spawn& spawn, const config::KeyPattern& wanted) {
  const std::optional<std::string_view> value =
      base::find_in_any_encoding(wanted.key, [&](std::string_view key) { return spawn.find(key); });
  return value && base::matches_glob(*value, wanted.pattern);
}

void check_entity(const Spawn& spawn, const config::ProjectRule& rule, Findings& out) {
  for (const config::KeyPattern& required : rule.require) {
    if (matches(spawn, required)) continue;
    const std::string_view value = spawn.value(required.key);
    out.add(spawn.entity, required.key,
            value.empty() ? fmt::format("this entity must have {}", base::in_quotes(required.key))
                          : fmt::format("{} is {}, and must match {}", base::in_quotes(required.key),
                                        base::in_quotes(value), base::in_quotes(required.pattern)));
  }
  for (const config::KeyPattern& forbidden : rule.forbid)
    if (matches(spawn, forbidden))
      out.add(spawn.entity, forbidden.key,
              fmt::format("this entity must not have {} {}", base::in_quotes(forbidden.key),
                          base::in_quotes(spawn.value(forbidden.key))));
}

}  // namespace

Rule project_rule(const config::ProjectRule& described) {
  const auto check = [described](const LevelState& level, Findings& out) {
    for (const Spawn& spawn : level.spawns())
      if (std::ranges::all_of(described.match, [&](const config::KeyPattern& each) { return matches(spawn, each); }))
        check_entity(spawn, described, out);
  };
  return {.id = described.id.text,
          .severity = severity_named(described.severity.text).value_or(Severity::warning),
          .summary = "Keys that this project requires or forbids",
          .why = "The project's d3map.toml defines this rule.",
          .remedy = described.message.empty() ? "Change the key as the project's d3map.toml asks." : described.message,
          .check = check};
}

Rules budget_rules() {
  return {
      {.id = "budget-exceeded",
       .severity = Severity::error,
       .summary = "More entities, brushes, patches or lights, or a larger world, than the project allows",
       .why = "The limits are those under `[budgets]` in `d3map.toml`. Without any, the rule finds nothing.",
       .remedy = "Cut the map down, or raise the budget.",
       .check = check_budgets},
  };
}

}  // namespace d3map::lint
