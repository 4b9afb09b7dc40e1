#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/words.hpp"
#include "common/batch.hpp"
#include "d3lint/formats.hpp"

namespace d3map::tools {
namespace {

std::vector<config::Word> rule_names(const std::vector<std::string>& arguments) {
  std::vector<config::Word> names;
  for (const std::string& argument : arguments)
    for (const std::string_view name : base::split_words(argument)) names.push_back({std::string(name)});
  return names;
}

int run(int argc, char** argv) {
  CommandLine command_line("d3lint", "Find the faults in maps", {"d3lint samples/maps/keep.map"});
  CommonOptions options;
  std::vector<std::string> select, ignore;
  add_map_inputs(command_line, options);
  command_line.option("--select", "RULES", select, "Run only these rules");
  command_line.option("--ignore", "RULES", ignore, "Do not run these rules");
  add_common_options(command_line, options, {"text", "json"});

  return run_tool(command_line, options, argc, argv, [&] {
    config::RuleChoice choice{.ignore = rule_names(ignore)};
    if (!select.empty()) choice.select = rule_names(select);
    const config::Settings settings;
    const Result<lint::Plan> plan = lint::make_plan(settings, choice);
    if (!plan) return command_line.usage_error(plan.error().message);
    const Workspace workspace(options);
    const auto lint_one = [&](const Input& input, std::vector<std::string>& details) -> Result<MapReport> {
      Result<LoadedMap> loaded = workspace.load_leniently(input);
      if (!loaded) return loaded.error();
      details = loaded->details;
      const lint::Report report = check(lint::Context({loaded->reading, *loaded->game, settings, input.file}), *plan);
      MapReport part =
          options.format == "json" ? json_report(input.name, report_json(report)) : MapReport{report_text(report)};
      if (std::ranges::count(report.findings, lint::Severity::error, &lint::Finding::severity) > 0)
        part.exit_code = exit_findings;
      return part;
    };
    return report_on_inputs(workspace.inputs(), options, {}, lint_one);
  });
}

}  // namespace
}  // namespace d3map::tools

int main(int argc, char** argv) { return d3map::tools::run(argc, argv); }
