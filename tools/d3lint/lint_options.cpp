#include "d3lint/lint_options.hpp"

#include "base/words.hpp"

namespace d3map::tools {
namespace {

std::vector<std::string> rule_names(const std::vector<std::string>& arguments) {
  std::vector<std::string> names;
  for (const std::string& argument : arguments)
    for (const std::string_view name : base::split_words(argument)) names.emplace_back(name);
  return names;
}

}  // namespace

LintOptions LintRequest::options() const {
  LintOptions options{.extend_select = rule_names(extend_select),
                      .ignore = rule_names(ignore),
                      .fail_on = fail_on,
                      .take_stuck_thread = &std::thread::detach};
  if (!select.empty()) options.select = rule_names(select);
  if (!baseline.empty() || no_baseline || !write_baseline.empty()) options.baseline = baseline;
  return options;
}

std::optional<std::string> LintRequest::complaint() const {
  const bool text = common.format == "text", json = common.format == "json";
  // An unset variable in a CI script must not turn into a run that checks nothing and passes.
  if (!select.empty() && rule_names(select).empty()) return "--select names no rule";
  if (unsafe_fixes && !fix && !diff) return "--unsafe-fixes goes with --fix or --diff";
  if (diff && !text) return "--diff writes a diff, so it takes no --format";
  if (explain && !text) return "--explain writes text, so it takes no --format";
  if ((statistics || list_rules) && !text && !json) return "--statistics and --list-rules write text or json";
  if (ci != "detect" && !init) return "--ci goes with --init";
  if (init && common.inputs.size() > 1) return "--init sets up one folder";
  if (init && (!text || !common.output.empty() || fix || fail_on || no_baseline || !baseline.empty() ||
               !select.empty() || !extend_select.empty() || !ignore.empty()))
    return "--init takes only --ci and the options about the game; choose rules in the d3map.toml that it writes";
  if (common.inputs.empty() && !list_rules && !explain && !init)
    return "name at least one map or folder, or - for standard input";
  return std::nullopt;
}

void add_lint_options(CommandLine& command_line, LintRequest& options) {
  add_map_inputs(command_line, options.common);
  options.common.needs_maps = false;
  command_line.flag("--force-exclude", options.common.force_exclude,
                    "Pass over named files that a search of their folder would");
  command_line.group("Setting up");
  command_line.flag("--init", options.init,
                    "Set up the mission in this folder: catalog, settings, baseline and CI job");
  command_line.choice("--ci", options.ci, {"detect", "github", "gitlab", "none"}, "Whose job --init writes");

  command_line.group("Rules");
  command_line.option("--select", "RULES", options.select, "Run only these: ids, patterns such as brush-*, or all");
  command_line.option("--extend-select", "RULES", options.extend_select, "Run these too");
  command_line.option("--ignore", "RULES", options.ignore, "Do not run these");
  command_line.flag("--list-rules", options.list_rules, "List the rules");
  command_line.option("--explain", "RULE", options.explain, "Say what a rule finds, why, and what to do");

  command_line.group("Findings");
  const auto read_level = [&options](const std::string& level) -> std::optional<std::string> {
    options.fail_on = level;
    if (level == "error" || level == "warning" || level == "info" || level == "never") return std::nullopt;
    return "needs one of error|warning|info|never";
  };
  command_line.option("--fail-on", "error|warning|info|never", read_level,
                      "Exit with 1 from this severity up (default: error)");
  command_line.option("--baseline", "FILE", options.baseline, "Report only the findings that are not in this file");
  command_line.flag("--no-baseline", options.no_baseline, "Do not use the baseline of the configuration");
  command_line.option("--write-baseline", "FILE", options.write_baseline, "Accept today's findings into this file");
  command_line.flag("--statistics", options.statistics, "Count the findings of each rule");
  command_line.flag("--no-group", options.no_group, "In text, show each repeat of a cause in full");
  command_line.option("--pointfile", "DIR", options.pointfile_folder,
                      "Write a .lin file there for each leak and dropped visportal");

  command_line.group("Fixes");
  command_line.flag("--fix", options.fix, "Mend what has one right answer, in place");
  command_line.flag("--diff", options.diff, "Show what --fix would change, and change nothing");
  command_line.flag("--unsafe-fixes", options.unsafe_fixes, "Also delete and guess");

  add_common_options(command_line, options.common, {"text", "json", "sarif", "github", "gitlab", "junit"});
  command_line.exclusive({"--baseline", "--no-baseline", "--write-baseline"});
  command_line.exclusive({"--diff", "--write-baseline", "--statistics", "--list-rules", "--explain", "--init"});
}

}  // namespace d3map::tools
