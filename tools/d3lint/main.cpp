#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "audit/script/script_rules.hpp"
#include "base/parallel.hpp"
#include "common/batch.hpp"
#include "common/log.hpp"
#include "common/output.hpp"
#include "d3lint/formats.hpp"
#include "d3lint/linter.hpp"
#include "d3lint/pointfiles.hpp"
#include "lint/reference.hpp"

namespace d3map::tools {
namespace {

namespace fs = std::filesystem;

int trouble(const Error& error) {
  log_error(error);
  return exit_trouble;
}

/// --list-rules and --explain, with the settings of the first input or of the working directory.
int describe_rules(const LintOptions& options) {
  const Workspace workspace(options.common);
  const std::vector<Input> inputs = workspace.inputs();
  const Result<config::Settings> settings = workspace.settings(inputs.empty() ? Input() : inputs.front());
  if (!settings) return trouble(settings.error());
  const Result<lint::Plan> plan = audit::plan_with_scripts(*settings, options.rule_choice());
  if (!plan) return trouble(plan.error());
  const std::string& output = options.common.output;
  if (options.list_rules)
    return print(options.common.format == "json" ? rule_list_json(*plan) : rule_list_text(*plan), output);
  if (options.explain == "all") return print(lint::reference(*plan->registry), output);
  const lint::Rule* rule = plan->registry->find(*options.explain);
  if (rule == nullptr) return trouble({lint::no_such_rule(*options.explain, *plan->registry)});
  return print(fmt::format("# {}\n\n{}", rule->id, lint::explanation(*rule)), output);
}

/// In parallel. `on_outcome` gets each one in the order of the inputs, as soon as it is ready.
std::vector<Outcome> lint_all(const Linter& linter, base::FunctionRef<void(Outcome&)> on_outcome) {
  std::vector<Outcome> outcomes(linter.inputs().size());
  base::parallel_in_order(outcomes.size(), [&](std::size_t index) -> std::function<void()> {
    outcomes[index] = linter.run(index);
    return [&, index] {
      Outcome& outcome = outcomes[index];
      for (const std::string& detail : outcome.details) log_detail(detail);
      for (const std::string& note : outcome.notes) log_note(note);
      if (outcome.error) log_error(*outcome.error);
      clear_progress();
      on_outcome(outcome);
      if (index + 1 < outcomes.size()) show_progress(index + 1, outcomes.size());
    };
  });
  return outcomes;
}

bool any_unread(const std::vector<Outcome>& outcomes) {
  return std::ranges::any_of(outcomes, [](const Outcome& outcome) { return outcome.error.has_value(); });
}

/// What the file says about maps that are not checked now stays, as long as they exist.
int write_baseline(const Linter& linter, const fs::path& file) {
  std::error_code ignored;
  const bool has_content = fs::is_regular_file(file, ignored) && !fs::is_empty(file, ignored);
  Result<lint::Baseline> baseline = has_content ? lint::read_baseline(file) : lint::Baseline();
  if (!baseline) return trouble(baseline.error());
  baseline->forget_if([&](const std::string& map) {
    return !fs::exists(collect_inputs({(file.parent_path() / map).string()}).front().file_on_disk(), ignored);
  });

  std::size_t count = 0;
  const std::vector<Outcome> outcomes = lint_all(linter, [&](const Outcome& outcome) {
    if (!outcome.error)
      baseline->record(config::path_from_folder_of(file, outcome.path), outcome.report.findings, outcome.rules_not_run);
    count += outcome.report.findings.size();
  });
  if (print(baseline->to_json(), file.string()) != exit_ok) return exit_trouble;
  log_note(fmt::format("{}: accepted {}", file.generic_string(), counted(count, "finding")));
  return any_unread(outcomes) ? exit_trouble : exit_ok;
}

/// A fault in a file that several maps use, such as a declaration, is shown with the first of them.
void drop_repeats_in_other_files(Outcome& outcome, std::set<std::string>& shown) {
  std::erase_if(outcome.report.findings, [&](const lint::Finding& finding) {
    const Error& place = finding.place;
    return place.path != outcome.path &&
           !shown
                .insert(fmt::format("{}:{}:{} {} {} {}", place.path, place.line, place.column, finding.rule->id,
                                    to_string(finding.severity), finding.message))
                .second;
  });
}

/// What can be written as soon as one map is done.
std::string part_for(const Outcome& outcome, const LintOptions& options) {
  if (options.diff) return outcome.diff;
  if (options.common.format == "github") return github_annotations(outcome);
  if (options.common.format != "text" || options.statistics) return {};
  return findings_text(outcome, {options.common.colored_output(), !options.no_group});
}

std::string ending_for(const std::vector<Outcome>& outcomes, const LintOptions& options) {
  const std::string& format = options.common.format;
  if (format == "json") return json_document(outcomes, options.statistics);
  if (format == "sarif") return sarif_document(outcomes, CommandLine::version());
  if (format == "junit") return junit_document(outcomes);
  if (options.diff) return {};
  return (options.statistics ? statistics_text(count_by_rule(outcomes)) : "") +
         (options.common.quiet ? "" : summary_text(outcomes));
}

int lint_maps(const LintOptions& options) {
  Linter linter(options);
  if (const Status ready = linter.prepare(); !ready) return trouble(ready.error());
  if (!options.write_baseline.empty()) return write_baseline(linter, options.write_baseline);

  Result<base::OutputFile> output = open_report(options.common.output, linter.inputs());
  if (!output) return trouble(output.error());
  const bool lists_by_map = options.common.format == "json" || options.common.format == "junit";
  std::set<std::string> shown_elsewhere;
  const std::vector<Outcome> outcomes = lint_all(linter, [&](Outcome& outcome) {
    if (!lists_by_map) drop_repeats_in_other_files(outcome, shown_elsewhere);
    output->write(part_for(outcome, options));
    // A failure to write is kept for finish() to report.
    static_cast<void>(output->flush());
  });
  if (!options.pointfile_folder.empty()) {
    PointfileWriter pointfiles(options.pointfile_folder);
    for (const Outcome& outcome : outcomes)
      if (const Status written = pointfiles.write(outcome); !written) return trouble(written.error());
  }
  output->write(ending_for(outcomes, options));
  const bool fails = std::ranges::any_of(outcomes, &Outcome::fails);
  return finish(*output, any_unread(outcomes) ? exit_trouble : fails ? exit_findings : exit_ok);
}

int run(int argc, char** argv) {
  CommandLine command_line("d3lint", "Find the faults in maps, and mend those that have one right answer",
                           {"d3lint samples/maps", "d3lint samples/maps/keep_faulty.map --diff",
                            "d3lint . --write-baseline d3lint-baseline.json", "d3lint . --format sarif -o d3lint.sarif",
                            "d3lint --explain target-missing"});
  LintOptions options;
  add_lint_options(command_line, options);
  return run_tool(command_line, options.common, argc, argv, [&] {
    if (const std::optional<std::string> complaint = options.complaint()) return command_line.usage_error(*complaint);
    return options.list_rules || options.explain ? describe_rules(options) : lint_maps(options);
  });
}

}  // namespace
}  // namespace d3map::tools

int main(int argc, char** argv) { return d3map::tools::run(argc, argv); }
