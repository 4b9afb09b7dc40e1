#include "lint/script_rules.hpp"

#include "lint/rules/project.hpp"

#include <algorithm>

namespace d3map::lint {
namespace {

void replay(const lua::RuleRun& run, Findings& out) {
  if (!run.skip_reason.empty()) out.skip(run.skip_reason);
  for (const lua::ScriptReport& report : run.reports) {
    const std::optional<Entity> entity = report.node ? report.node->as<Entity>() : std::nullopt;
    Draft& finding = entity && !report.key.empty() ? out.add(*entity, report.key, report.message)
                     : report.node                 ? out.add(*report.node, report.message)
                                                   : out.add_to_map(report.message);
    finding.position = report.position;
    finding.severity = report.severity.value_or(finding.severity);
  }
}

Rule rule_from(const RuleInfo& declared, decltype(Rule::check) check) {
  return {.id = declared.id,
          .severity = declared.severity,
          .on_by_default = declared.on_by_default,
          .summary = declared.summary,
          .why = declared.why,
          .remedy = declared.remedy,
          .needs = {.whole_game = declared.needs_game, .sound_syntax = true, .whole_map = declared.needs_whole_map},
          .check = std::move(check)};
}

void run_script_rule(const lua::Script& script, const std::string& id, const LevelState& level, Findings& out) {
  const std::vector<Node> entities(level.map().entities().begin(), level.map().entities().end());
  const Result<lua::ScriptOutput> output = lua::run_script(script, {&level, entities, {}, id});
  if (output) {
    for (const lua::RuleRun& run : output->rules)
      if (run.rule.id == id) replay(run, out);
    return;
  }
  // Not merely skipped: a broken gate must not let a release through.
  Draft& finding = out.add_to_map("the rule's script failed: " + output.error().message);
  finding.severity = Severity::error;
  finding.remedy = "Repair the script, or turn the rule off.";
  finding.cause = "script failed";
  finding.place_at({.path = script.path, .line = output.error().line, .column = output.error().column});
}

Status add_rules_of(const std::shared_ptr<const lua::Script>& script, Registry& registry) {
  const Result<lua::ScriptOutput> output = lua::run_script(*script, {});
  if (!output) return output.error();
  if (output->rules.empty()) return Error{"this file declares no rule", script->path};
  for (const lua::RuleRun& run : output->rules) {
    const auto check = [script, id = run.rule.id](const LevelState& level, Findings& out) {
      run_script_rule(*script, id, level, out);
    };
    if (const Status added = registry.add("Scripts", {rule_from(run.rule, check)}); !added)
      return Error{added.error().message, script->path};
  }
  return success;
}

}  // namespace

Result<Registry> registry_for(const config::Settings& settings, const lua::ThreadTaker& take_stuck_thread) {
  Registry registry;
  for (const config::ProjectRule& described : settings.project_rules) {
    const Status added = registry.add("Project", {project_rule(described)});
    if (added) continue;
    Error error = described.id.place;
    error.message = added.error().message;
    return error;
  }
  for (const std::filesystem::path& file : settings.scripts) {
    Result<lua::Script> script = lua::read_project_script(file, settings.file.parent_path());
    if (!script) return script.error();
    script->take_stuck_thread = take_stuck_thread;
    if (const Status added = add_rules_of(std::make_shared<const lua::Script>(*script), registry); !added)
      return added.error();
  }
  return registry;
}

LintReport findings_of(const lua::ScriptOutput& output, const LevelState& level) {
  Rules rules;
  const auto add = [&](const lua::RuleRun& run) {
    rules.push_back(rule_from(run.rule, [&run](const LevelState&, Findings& out) { replay(run, out); }));
  };
  add(output.top_level);
  std::ranges::for_each(output.rules, add);
  Plan plan{rules};
  for (const Rule& rule : rules) plan.steps.push_back({&rule});
  return check(level, plan);
}

}  // namespace d3map::lint
