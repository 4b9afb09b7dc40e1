#include "d3lint/linter.hpp"

#include <algorithm>
#include <set>

#include "audit/script/script_rules.hpp"
#include "format/save.hpp"
#include "lint/fix.hpp"
#include "spatial/size_limits.hpp"

namespace d3map::tools {
namespace {

namespace fs = std::filesystem;

/// Fixing one file twice at once could remap its side file twice.
void drop_repeats(std::vector<Input>& inputs) {
  std::set<fs::path> seen;
  std::erase_if(inputs, [&](const Input& input) {
    std::error_code error;
    const fs::path file = fs::canonical(input.file, error);
    return !error && !seen.insert(file).second;
  });
}

lint::Subject subject_of(const LoadedMap& loaded, const Input& input) {
  return {loaded.reading, *loaded.game, loaded.settings, input.own_file()};
}

lint::FixKind allowed_fixes(const LintOptions& options) {
  return options.unsafe_fixes ? lint::FixKind::unsafe : lint::FixKind::safe;
}

/// Freeing a large map's shapes one by one takes a twentieth of the run. The pointer is kept for leak checkers.
void leave_until_exit(std::unique_ptr<const lint::Context> context) {
  [[maybe_unused]] static const lint::Context* volatile kept = nullptr;
  kept = context.release();
}

}  // namespace

std::size_t Linter::Job::drop_accepted(lint::Report& report) const {
  return baseline == nullptr ? 0 : baseline->filter(path_in_baseline, report.findings);
}

Status Linter::prepare() {
  if (Status usable = workspace_.check(); !usable) return usable;
  inputs_ = workspace_.inputs();
  if (options_.fix || options_.diff) drop_repeats(inputs_);
  for (const Input& input : inputs_) {
    if (options_.fix && !options_.diff && !input.error && input.own_file().empty())
      return Error{"only a map in a file of its own can be fixed; --diff shows the changes", input.name};
    Result<Job> job = prepare_job(input);
    if (!job) return job.error();
    jobs_.push_back(std::move(*job));
  }
  return success;
}

Result<Linter::Job> Linter::prepare_job(const Input& input) {
  const Result<config::Settings> settings = workspace_.settings(input);
  if (!settings) return settings.error();
  std::shared_ptr<const lint::Registry>& registry = registries_[{settings->file, settings->scripts}];
  if (!registry) {
    Result<lint::Registry> made = audit::registry_with_scripts(*settings);
    if (!made) return made.error();
    registry = std::make_shared<const lint::Registry>(std::move(*made));
  }
  Result<lint::Plan> plan = lint::make_plan(registry, *settings, options_.rule_choice());
  if (!plan) return plan.error();
  const std::string configured_level = settings->fail_on ? settings->fail_on->text : "error";
  Job job{std::move(*plan), lint::severity_named(options_.fail_on.empty() ? configured_level : options_.fail_on)};

  const fs::path file = options_.baseline.empty() ? settings->baseline : fs::path(options_.baseline);
  if (file.empty() || options_.no_baseline || !options_.write_baseline.empty()) return job;
  if (!baselines_.contains(file)) {
    Result<lint::Baseline> baseline = lint::read_baseline(file);
    if (!baseline) {
      Error error = baseline.error();
      if (std::error_code ignored; !fs::exists(file, ignored)) error.message += "; d3lint --write-baseline makes it";
      return error;
    }
    baselines_.emplace(file, std::move(*baseline));
  }
  job.baseline = &baselines_.at(file);
  job.path_in_baseline = config::path_from_folder_of(file, input.name);
  return job;
}

/// Leaves `loaded` as the fixed map reads, and gives the number of fixable findings that it had.
Result<std::size_t> Linter::fix(const Input& input, const Job& job, LoadedMap& loaded, Outcome& outcome) const {
  if (!loaded.reading.errors.empty())
    outcome.notes.push_back(input.name + ": nothing is fixed while it has syntax errors");
  Map& map = loaded.map();
  Result<std::size_t> fixable = lint::apply_fixes(map, subject_of(loaded, input), job.plan, allowed_fixes(options_),
                                                  [&](lint::Report& report) { job.drop_accepted(report); });
  if (!fixable || scene::revision(map) == 0) return fixable;

  format::Reading fixed = format::read_leniently(base::Bytes(map_bytes(map)), input.name);
  if (!fixed.errors.empty())
    return Error{"the fixes would damage the map: " + fixed.errors.front().message, input.name};
  fixed.map.set_profile(map.profile());
  const fs::path file = subject_of(loaded, input).file;
  if (options_.diff) {
    Result<std::string> diff = format::pending_diff(map, file);
    if (!diff) return diff.error();
    outcome.diff = std::move(*diff);
  } else if (const Status saved = format::save_map(map, file, file); !saved) {
    return saved.error();
  }
  loaded.reading = std::move(fixed);
  return fixable;
}

Outcome Linter::run(std::size_t index) const {
  const Input& input = inputs_[index];
  const Job& job = jobs_[index];
  Result<LoadedMap> loaded = workspace_.load_leniently(input);
  if (!loaded) return {input.name, loaded.error()};
  if (const Status fits = spatial::check_surfaces(loaded->map()); !fits) return {input.name, fits.error()};
  Outcome outcome{.path = input.name, .profile = loaded->map().profile(), .details = loaded->details};

  const Result<std::size_t> fixable =
      options_.fix || options_.diff ? fix(input, job, *loaded, outcome) : std::size_t{0};
  if (!fixable) return {input.name, fixable.error()};
  if (options_.diff) {
    outcome.fixed = *fixable;
    outcome.fails = !outcome.diff.empty() || !loaded->reading.errors.empty();
    return outcome;
  }

  auto context = std::make_unique<const lint::Context>(subject_of(*loaded, input));
  outcome.report = lint::check(*context, job.plan);
  if (const Status whole = loaded->unless_past_limit(Status(success)); !whole) return {input.name, whole.error()};
  if (inputs_.size() == 1) leave_until_exit(std::move(context));
  for (const lint::Rule& rule : job.plan.registry->rules())
    if (!job.plan.severity_of(rule)) outcome.rules_not_run.push_back(rule.id);
  for (const auto& [rule, reason] : outcome.report.skipped)
    if (!reason.starts_with(lint::in_part_prefix)) outcome.rules_not_run.push_back(rule->id);
  outcome.baselined = job.drop_accepted(outcome.report);
  std::size_t still_fixable = 0;
  for (const lint::Finding& finding : outcome.report.findings) {
    if (lint::is_fixable(finding, allowed_fixes(options_))) ++still_fixable;
    outcome.fails |= job.fail_on && finding.severity >= *job.fail_on;
  }
  outcome.fixed = *fixable - std::min(*fixable, still_fixable);
  return outcome;
}

}  // namespace d3map::tools
