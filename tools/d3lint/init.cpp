#include "d3lint/init.hpp"

#include <fmt/format.h>

#include "base/escape.hpp"
#include "base/paths.hpp"
#include "common/log.hpp"
#include "common/table.hpp"
#include "d3map/setup.hpp"

namespace d3map::tools {
namespace {

/// Its further lines are indented, as they are to be copied.
std::string step_text(std::size_t number, std::string_view step) {
  std::string text = fmt::format("{}. ", number);
  for (std::size_t end = 0; (end = step.find('\n')) != std::string_view::npos; step.remove_prefix(end + 1))
    text += base::escape_for_terminal(step.substr(0, end)) + "\n     ";
  return text + base::escape_for_terminal(step) + '\n';
}

std::string setup_text(const SetupReport& report) {
  using Action = SetupReport::File::Action;
  std::string text;
  for (const std::string& sentence : report.found) text += base::escape_for_terminal(sentence) + '\n';
  std::vector<Row> rows;
  rows.reserve(report.files.size());
  for (const SetupReport::File& file : report.files) {
    const char* const verb = file.action == Action::written ? "Wrote"
                             : file.action == Action::kept  ? "Kept"
                                                            : "Refreshed";
    rows.push_back({verb, base::path_text(file.path), file.summary});
  }
  text += '\n' + format_table(rows, "");
  if (!report.next_steps.empty()) text += "\nNext:\n";
  for (std::size_t i = 0; i < report.next_steps.size(); ++i) text += step_text(i + 1, report.next_steps[i]);
  return text;
}

}  // namespace

int initialise(const LintRequest& request) {
  const CommonOptions& common = request.common;
  const SetupOptions options{.project = {.profile = common.profile,
                                         .games = {common.games.begin(), common.games.end()},
                                         .catalog = common.catalog,
                                         .config = common.config,
                                         .on_warning = log_warning,
                                         .whole_game = common.whole_game},
                             .ci = request.ci == "github"   ? CiService::github
                                   : request.ci == "gitlab" ? CiService::gitlab
                                   : request.ci == "none"   ? CiService::none
                                                            : CiService::detect,
                             .repository = D3MAP_REPOSITORY,
                             .tag = fmt::format("v{}", CommandLine::version())};
  const Result<SetupReport> report = set_up_mission(common.inputs.empty() ? "." : common.inputs.front(), options);
  if (!report) return trouble(report.error());
  base::OutputFile output = base::OutputFile::standard_output();
  if (!common.quiet) output.write(setup_text(*report));
  return finish(output, exit_ok);
}

}  // namespace d3map::tools
