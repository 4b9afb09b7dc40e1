#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/suggest.hpp"
#include "common/batch.hpp"
#include "d3lint/formats.hpp"
#include "d3lint/init.hpp"
#include "d3lint/lint_options.hpp"
#include "d3lint/pointfiles.hpp"
#include "d3lint/ranking.hpp"
#include "d3lint/reference.hpp"

namespace d3map::tools {
namespace {

namespace fs = std::filesystem;

/// --list-rules and --explain, with the settings of the first input or of the working directory.
int describe_rules(const Workspace& workspace, const LintRequest& request) {
  LintOptions options = request.options();
  options.baseline = fs::path();
  const auto rules =
      rules_for(workspace.project, workspace.sources.empty() ? MapSource() : workspace.sources.front(), options);
  if (!rules) return trouble(rules.error());

  const std::string& output = request.common.output;
  if (request.list_rules)
    return workspace.write(request.common.format == "json" ? rule_list_json(*rules) : rule_list_text(*rules), output);
  if (request.explain == "all") return workspace.write(reference(*rules), output);
  base::Suggestion suggestion(*request.explain);
  for (const RuleInfo& rule : *rules) {
    if (rule.id == request.explain)
      return workspace.write(fmt::format("# {}\n\n{}", rule.id, explanation(rule)), output);
    suggestion.offer(rule.id);
  }
  return trouble({base::no_such_rule(*request.explain, suggestion.best())});
}

/// So that a mistake in a configuration or a baseline stops the run at once.
Status prepare(Workspace& workspace, const LintRequest& request) {
  std::set<base::FileId> seen;
  std::erase_if(workspace.sources, [&](const MapSource& source) {
    const std::optional<base::FileId> id = request.fix || request.diff ? base::id_of_file(source.file) : std::nullopt;
    return id && !seen.insert(*id).second;
  });
  for (const MapSource& source : workspace.sources) {
    if (request.fix && !request.diff && !source.error && source.own_file().empty())
      return Error{"only a map in a file of its own can be fixed; --diff shows the changes", source.name};
    if (const auto rules = rules_for(workspace.project, source, request.options()); !rules) return rules.error();
  }
  return success;
}

Result<Outcome> lint_level(Level& level, const LintRequest& request) {
  Outcome outcome{.profile = level.map().profile()};
  outcome.path = level.source().name;
  const FixKind allowed = request.unsafe_fixes ? FixKind::unsafe : FixKind::safe;
  if (request.fix || request.diff) {
    if (!level.syntax_errors().empty()) outcome.note = outcome.path + ": nothing is fixed while it has syntax errors";
    const Result<std::size_t> fixable = fix_level(level, allowed, request.options());
    if (!fixable) return fixable.error();
    outcome.fixed = *fixable;
  }
  if (request.diff) {
    const Result<std::string> diff = level.diff();
    if (!diff) return diff.error();
    outcome.diff = *diff;
    outcome.fails = !diff->empty() || !level.syntax_errors().empty();
    return outcome;
  }
  const Status saved = level.save();
  Result<LintReport> report = saved ? check_level(level, request.options()) : saved.error();
  if (!report) return report.error();
  static_cast<LintReport&>(outcome) = std::move(*report);
  for (const Finding& finding : outcome.findings)
    if (outcome.fixed > 0 && finding.fix_kind != FixKind::none && finding.fix_kind <= allowed) --outcome.fixed;
  return outcome;
}

/// `on_outcome` gets each one in the order of the inputs, as soon as it is ready.
int lint_all(const Workspace& workspace, const LintRequest& request, base::FunctionRef<void(Outcome&&)> on_outcome) {
  const auto work = [&](std::size_t index, Details& details) -> Result<Outcome> {
    Result<Level> level = workspace.load(workspace.sources[index], details, Project::Syntax::lenient);
    if (!level) return level.error();
    Result<Outcome> outcome = lint_level(*level, request);
    workspace.discard(std::move(*level));
    return outcome;
  };
  return run_batch<Outcome>(workspace.sources.size(), work, [&](std::size_t index, Result<Outcome>& outcome) {
    if (outcome && !outcome->note.empty()) log_note(outcome->note);
    on_outcome(outcome ? std::move(*outcome) : Outcome{{workspace.sources[index].name}, outcome.error()});
  });
}

int accept_findings(const Workspace& workspace, const LintRequest& request) {
  std::vector<LintReport> reports;
  std::size_t count = 0;
  const int exit_code = lint_all(workspace, request, [&](Outcome&& outcome) {
    if (!outcome.error) count += reports.emplace_back(std::move(outcome)).findings.size();
  });
  const Result<std::string> text = baseline_text(request.write_baseline, reports);
  if (!text) return trouble(text.error());
  Result<base::OutputFile> output = request.write_baseline == "-" ? base::OutputFile::standard_output()
                                                                  : base::OutputFile::create(request.write_baseline);
  if (!output) return trouble(output.error());
  output->write(*text);
  if (const Status written = output->commit(); !written) return trouble(written.error());
  log_note(fmt::format("{}: accepted {}", request.write_baseline, counted(count, "finding")));
  return exit_code;
}

/// A fault in a file that several maps use, such as a declaration, is shown with the first of them.
void drop_repeats_in_other_files(Outcome& outcome, std::set<std::string>& shown) {
  std::erase_if(outcome.findings, [&](const Finding& finding) {
    // The message may differ from map to map, as in what it suggests.
    const std::string fault = finding.identified_by_cause ? finding.cause : finding.message;
    return finding.path != outcome.path &&
           !shown
                .insert(fmt::format("{}:{}:{} {} {} {}", finding.path, finding.line, finding.column, fault,
                                    finding.rule, to_string(finding.severity)))
                .second;
  });
}

/// What can be written as soon as one map is done.
std::string part_for(const Outcome& outcome, const LintRequest& request) {
  if (request.diff) return outcome.diff;
  if (request.common.format != "text" || request.statistics) return {};
  return findings_text(outcome, {request.common.colored_output(), !request.no_group});
}

/// The most that a CI service takes. Drops from the outcomes what does not fit.
std::optional<std::string> report_for_service(std::span<Outcome> outcomes, std::string_view format) {
  constexpr std::size_t most_sarif_results = 25'000, most_gitlab_bytes = 29'000'000;
  if (format == "junit")
    return document_within(most_gitlab_bytes, outcomes, [](auto kept) { return junit_document(kept); });
  if (format == "gitlab")
    return document_within(most_gitlab_bytes, outcomes, [](auto kept) { return gitlab_document(kept); });
  if (format != "sarif") return std::nullopt;
  keep_most_important(outcomes, most_sarif_results);
  return sarif_document(outcomes, CommandLine::version());
}

std::string ending_for(std::vector<Outcome>& outcomes, const LintRequest& request) {
  const std::string& format = request.common.format;
  if (format == "json") return json_document(outcomes, request.statistics);
  if (std::optional<std::string> report = report_for_service(outcomes, format)) {
    if (const std::size_t count = count_left_out(outcomes); count > 0) log_note(left_out_sentence(count));
    return std::move(*report);
  }
  if (request.diff) return {};
  const std::string summary = request.common.quiet ? "" : summary_text(outcomes, request.common.verbose);
  if (format == "github") return github_annotations(outcomes, summary);
  return (request.statistics ? statistics_text(count_by_rule(outcomes)) : "") + summary;
}

int lint_maps(Workspace& workspace, const LintRequest& request) {
  if (const Status ready = prepare(workspace, request); !ready) return trouble(ready.error());
  if (!request.write_baseline.empty()) return accept_findings(workspace, request);
  Result<base::OutputFile> output = workspace.open_output(request.common.output);
  if (!output) return trouble(output.error());

  std::set<std::string> shown_elsewhere;
  std::vector<Outcome> outcomes;
  const int exit_code = lint_all(workspace, request, [&](Outcome&& outcome) {
    drop_repeats_in_other_files(outcome, shown_elsewhere);
    output->write(part_for(outcomes.emplace_back(std::move(outcome)), request));
    // A failure to write is kept for finish() to report.
    static_cast<void>(output->flush());
  });
  if (!request.pointfile_folder.empty()) {
    PointfileWriter pointfiles(request.pointfile_folder);
    for (const Outcome& outcome : outcomes)
      if (const Status written = pointfiles.write(outcome); !written) return trouble(written.error());
  }
  output->write(ending_for(outcomes, request));
  return finish(*output, std::max(exit_code, std::ranges::any_of(outcomes, &Outcome::fails) ? exit_findings : exit_ok));
}

int run(int argc, char** argv) {
  CommandLine command_line("d3lint", "Find the faults in maps, and mend those that have one right answer",
                           {"d3lint --init", "d3lint samples/maps", "d3lint samples/maps/keep_faulty.map --diff",
                            "d3lint . --write-baseline d3lint-baseline.json", "d3lint . --format sarif -o d3lint.sarif",
                            "d3lint --explain target-missing"});
  LintRequest request;
  add_lint_options(command_line, request);
  return run_tool(command_line, request.common, argc, argv, [&] {
    if (const std::optional<std::string> complaint = request.complaint()) return command_line.usage_error(*complaint);
    if (request.init) return initialise(request);
    Result<Workspace> workspace = Workspace::open(command_line, request.common);
    if (!workspace) return trouble(workspace.error());
    return request.list_rules || request.explain ? describe_rules(*workspace, request) : lint_maps(*workspace, request);
  });
}

}  // namespace
}  // namespace d3map::tools

int main(int argc, char** argv) { return d3map::tools::run(argc, argv); }
