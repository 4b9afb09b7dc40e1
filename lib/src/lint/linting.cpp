// The public functions: from a level's settings and the caller's options to a plan, a baseline and a report.
#include <algorithm>

#include "base/paths.hpp"
#include "level/project_state.hpp"
#include "level/sources.hpp"
#include "lint/baseline.hpp"
#include "lint/fix.hpp"
#include "lint/script_rules.hpp"

namespace d3map {
namespace {

namespace fs = std::filesystem;
using lint::Baseline;

struct Setup {
  lint::Plan plan;
  /// Null if none applies.
  const Baseline* baseline = nullptr;
  std::string path_in_baseline;
  std::string map;

  /// Gives the number of those that the baseline accepts.
  template <typename T>
  std::size_t drop_accepted(std::vector<T>& findings) const {
    if (baseline == nullptr) return 0;
    const std::vector<bool> accepted = baseline->accepts(path_in_baseline, {findings.begin(), findings.end()}, map);
    return std::erase_if(findings,
                         [&](const T& each) { return accepted[static_cast<std::size_t>(&each - findings.data())]; });
  }
};

std::vector<config::Word> as_words(const std::vector<std::string>& names) {
  std::vector<config::Word> words(names.size());
  std::ranges::transform(names, words.begin(), [](const std::string& name) { return config::Word{name}; });
  return words;
}

Result<Setup> set_up(level::Cache& cache, const config::Settings& settings, const std::string& map,
                     const LintOptions& options) {
  // An override may change the scripts.
  std::string sources = base::path_text(settings.file);
  for (const fs::path& script : settings.scripts) sources += '\n' + base::path_text(script);
  const auto& registry = cache.get<Result<lint::Registry>>(sources, [&] {
    return std::make_shared<Result<lint::Registry>>(lint::registry_for(settings, options.take_stuck_thread));
  });
  if (!registry) return registry.error();
  config::RuleChoice choice{.extend_select = as_words(options.extend_select), .ignore = as_words(options.ignore)};
  if (options.select) choice.select = as_words(*options.select);
  Result<lint::Plan> plan = lint::make_plan(*registry, settings, choice);
  if (!plan) return plan.error();

  const fs::path file = options.baseline.value_or(settings.baseline);
  if (file.empty()) return Setup{std::move(*plan)};
  const auto& baseline = cache.get<Result<Baseline>>(
      base::path_text(file), [&] { return std::make_shared<Result<Baseline>>(lint::read_baseline(file)); });
  if (baseline) return Setup{std::move(*plan), &*baseline, config::path_from_folder_of(file, map), map};
  Error error = baseline.error();
  if (std::error_code ignored; !fs::exists(file, ignored)) error.message += "; d3lint --write-baseline makes it";
  return error;
}

Result<Setup> set_up(const Level& level, const LintOptions& options) {
  const level::Contents& contents = level::Access::contents(level);
  return set_up(contents.project->cache, contents.settings, contents.source.name, options);
}

}  // namespace

Result<std::vector<RuleInfo>> rules_for(const Project& project, const MapSource& source, const LintOptions& options) {
  level::ProjectState& state = level::Access::state(project);
  const Result<config::Settings> settings = state.settings_for(source);
  const Result<Setup> setup = settings ? set_up(state.cache, *settings, source.name, options) : settings.error();
  if (!setup) return setup.error();
  std::vector<RuleInfo> rules;
  for (const lint::Rule& rule : setup->plan.all_rules) rules.push_back(setup->plan.info(rule));
  return rules;
}

Result<LintReport> check_level(const Level& level, const LintOptions& options) {
  const Result<Setup> setup = set_up(level, options);
  if (!setup) return setup.error();
  return level::inspect<LintReport>(level, level::Detail::triangles, [&](const LevelState& state) {
    LintReport report = lint::check(state, setup->plan);
    report.baselined = setup->drop_accepted(report.findings);
    std::erase_if(report.rules, [&](const RuleInfo& rule) {
      return std::ranges::count(report.findings, rule.id, &Finding::rule) == 0;
    });
    const std::string least = options.fail_on.value_or(state.settings().fail_on.value_or(config::Word{"error"}).text);
    report.fails = least != "never" && std::ranges::any_of(report.findings, [&](const Finding& finding) {
                     return finding.severity >= severity_named(least).value_or(Severity::error);
                   });
    return report;
  });
}

Result<std::size_t> fix_level(Level& level, FixKind allowed, const LintOptions& options) {
  const Result<Setup> setup = set_up(level, options);
  if (!setup) return setup.error();
  return lint::apply_fixes(level, setup->plan, allowed,
                           [&](std::vector<lint::Draft>& drafts) { setup->drop_accepted(drafts); });
}

Result<std::string> baseline_text(const fs::path& file, std::span<const LintReport> reports) {
  std::error_code ignored;
  const bool has_content = fs::is_regular_file(file, ignored) && !fs::is_empty(file, ignored);
  Result<Baseline> baseline = has_content ? lint::read_baseline(file) : Baseline();
  if (!baseline) return baseline.error();
  baseline->forget_if([&](const std::string& map) {
    return !fs::exists(level::collect_sources({file.parent_path() / map}).front().file_on_disk(), ignored);
  });
  for (const LintReport& report : reports) {
    std::vector<std::string> not_run = report.rules_off;
    for (const SkippedRule& skipped : report.skipped)
      if (!skipped.in_part) not_run.push_back(skipped.rule);
    baseline->record(config::path_from_folder_of(file, report.path), report.findings, not_run);
  }
  return baseline->to_json();
}

Status write_baseline(const fs::path& file, std::span<const LintReport> reports) {
  const Result<std::string> text = baseline_text(file, reports);
  return text ? base::write_file(file, *text) : Status(text.error());
}

}  // namespace d3map
