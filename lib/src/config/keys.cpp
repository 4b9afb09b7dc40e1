#include "config/keys.hpp"

namespace d3map::config {
namespace {

void read_budgets(TableReader& table, Budgets& budgets) {
  table.count("entities", budgets.entities);
  table.count("brushes", budgets.brushes);
  table.count("patches", budgets.patches);
  table.count("lights", budgets.lights);
  table.count("world-size", budgets.world_size);
  table.count("view-triangles", budgets.view_triangles);
  table.count("view-batches", budgets.view_batches);
  table.count("view-lights", budgets.view_lights);
  table.count("surface-lights", budgets.surface_lights);
}

void read_lint(TableReader& table, Settings& settings) {
  RuleChoice& choice = settings.rule_choices.emplace_back();
  choice.select = table.words("select");
  choice.extend_select = table.words("extend-select").value_or(std::vector<Word>());
  choice.ignore = table.words("ignore").value_or(std::vector<Word>());
  table.table("severity", [&](TableReader& levels) {
    for (const Word& rule : levels.keys())
      choice.levels.push_back({rule, *levels.choice(rule.text, {"error", "warning", "info", "off"})});
  });
  if (auto level = table.choice("fail-on", {"error", "warning", "info", "never"})) settings.fail_on = std::move(level);
  table.paths("scripts", settings.scripts);
  table.path("baseline", settings.baseline);
}

/// A table of keys and patterns, or a list of keys that may have any value.
std::vector<KeyPattern> read_key_patterns(TableReader& table, std::string_view name) {
  std::vector<KeyPattern> patterns;
  if (table.holds_table(name)) {
    table.table(name, [&](TableReader& pairs) {
      for (const Word& key : pairs.keys()) patterns.push_back({key.text, pairs.word(key.text)->text});
    });
  } else {
    for (const Word& key : table.words(name).value_or(std::vector<Word>())) patterns.push_back({key.text, "?*"});
  }
  return patterns;
}

}  // namespace

void read_settings(TableReader& table, Settings& settings) {
  if (const auto profile = table.choice("profile", {"doom3", "darkmod", "bfg", "quake4", "prey"}))
    settings.profile = profile_named(profile->text);
  table.paths("game", settings.games);
  table.path("catalog", settings.catalog);
  table.flag("whole-game", settings.whole_game);
  table.table("budgets", [&](TableReader& budgets) { read_budgets(budgets, settings.budgets); });
  table.table("lint", [&](TableReader& lint) { read_lint(lint, settings); });
}

void read_project_rules(TableReader& table, Settings& settings) {
  table.tables("rule", [&](TableReader& rule) {
    const std::optional<Word> id = rule.word("id");
    if (!id) rule.fail("a rule needs an \"id\"");
    settings.project_rules.push_back(
        {.id = *id,
         .severity = rule.choice("severity", {"error", "warning", "info"}).value_or(Word{}),
         .message = rule.word("message").value_or(Word{}).text,
         .match = read_key_patterns(rule, "match"),
         .require = read_key_patterns(rule, "require"),
         .forbid = read_key_patterns(rule, "forbid")});
  });
}

}  // namespace d3map::config
