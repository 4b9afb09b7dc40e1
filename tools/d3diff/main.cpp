#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "common/batch.hpp"
#include "common/texture_size.hpp"
#include "d3diff/comparisons.hpp"
#include "d3diff/filter.hpp"
#include "d3diff/report.hpp"
#include "d3diff/side_file.hpp"
#include "diff/locations.hpp"
#include "level/level_state.hpp"

namespace d3map::tools {
namespace {

struct Options : CommonOptions {
  bool all = false;
  bool git = false;
  bool exit_zero = false;
  std::string side_file;
  std::optional<Vec2> texture_size;
  Filter filter;
};

/// A side without a file has no level.
struct Compared {
  std::array<std::optional<Level>, 2> levels;
  std::vector<diff::Change> changes;
  std::vector<std::string> locations;
};

Result<Compared> compare_pair(const Workspace& workspace, const Options& options, const Comparison& comparison,
                              Details& details) {
  Compared pair;
  std::array<std::optional<Error>, 2> errors;
  std::array<Details, 2> logs;
  base::parallel_for(2, [&](std::size_t side) {
    const std::optional<MapSource>& source = side == 0 ? comparison.before : comparison.after;
    if (!source) return;
    Result<Level> loaded = workspace.load(*source, logs.at(side));
    loaded ? void(pair.levels.at(side) = std::move(*loaded)) : void(errors.at(side) = loaded.error());
  });
  for (const std::optional<Error>& error : errors)
    if (error) return *error;
  for (const Details& log : logs) details.insert(details.end(), log.begin(), log.end());

  auto& [before, after] = pair.levels;
  // An old version in a temporary folder has no mission around it to give its game away.
  if (before && after) before->map().set_profile(after->map().profile());
  static const Map nothing;
  const assets::Game no_game;
  pair.changes = diff::compare(before ? before->map() : nothing, after ? after->map() : nothing,
                               after ? *level::Access::contents(*after).game : no_game, options.texture_size);
  options.filter.apply(pair.changes);
  if (!pair.changes.empty()) pair.locations = diff::locations_of(pair.changes, after ? *after : *before);
  return pair;
}

class Report {
 public:
  explicit Report(const Options& options) : options_(options) {}

  void add(const Comparison& comparison, const Compared& pair) {
    const diff::Detail detail = options_.all ? diff::Detail::full : diff::Detail::grouped;
    differs_ |= !pair.changes.empty();
    if (options_.format == "json") {
      for (std::size_t i = 0; i < pair.changes.size(); ++i)
        changes_.push_back(change_json(comparison.path, pair.changes[i], pair.locations[i]));
    } else if (!pair.changes.empty()) {
      const diff::Summary summary = summarize(pair.changes, pair.locations, detail);
      text_ += text_.empty() ? "" : "\n";
      text_ += options_.format == "text" ? diff_text(comparison.title, summary, options_.colored_output())
                                         : diff_markdown(comparison.title, summary, detail, text_.size());
    }
  }

  void add(const Error& error) {
    errors_.push_back(to_string(error));
    if (options_.format == "markdown") text_ += "\nCould not be compared: " + markdown_code(to_string(error)) + '\n';
  }

  std::string text() && {
    if (options_.format == "markdown" && text_.empty() && !options_.git) return "No changes.\n";
    if (options_.format != "json") return options_.git && !text_.empty() ? text_ + '\n' : text_;
    base::Json document{{"schema", 1}};
    if (!errors_.empty()) document["errors"] = errors_;
    document["changes"] = std::move(changes_);
    return base::format_json(document) + '\n';
  }

  /// Git takes anything but 0 for a crash of the driver, and shows no further files.
  int exit_code() const {
    if (options_.git) return exit_ok;
    return !errors_.empty() ? exit_trouble : differs_ && !options_.exit_zero ? exit_findings : exit_ok;
  }

 private:
  const Options& options_;
  std::string text_;
  base::Json changes_ = base::Json::array();
  std::vector<std::string> errors_;
  bool differs_ = false;
};

int outline_side_file(const CommandLine& command_line, const Options& options) {
  if (!options.inputs.empty()) return command_line.usage_error("--side-file takes no maps");
  const Result<base::Bytes> bytes = base::read_file(options.side_file);
  if (!bytes) return trouble(bytes.error());
  const Result<Workspace> workspace =
      Workspace::open(command_line, options, [](const Project&) { return Result(std::vector<MapSource>()); });
  return workspace ? workspace->write(side_file_outline(bytes->view()), options.output) : trouble(workspace.error());
}

int compare_all(const CommandLine& command_line, const Options& options) {
  if (!options.side_file.empty()) return outline_side_file(command_line, options);
  if (!options.git && options.inputs.size() != 2) return command_line.usage_error("name the old and the new map");
  const Result<std::vector<Comparison>> comparisons =
      options.git ? comparisons_for_git(options.inputs) : comparisons_between(options.inputs[0], options.inputs[1]);
  if (!comparisons) return command_line.usage_error(comparisons.error().message);
  if (options.git && comparisons->empty()) log_note(options.inputs[0] + ": unmerged");

  std::vector<MapSource> inputs;
  for (const Comparison& comparison : *comparisons)
    for (const std::optional<MapSource>& input : {comparison.before, comparison.after})
      if (input) inputs.push_back(*input);
  const Result<Workspace> workspace =
      Workspace::open(command_line, options, [&](const Project&) { return Result(inputs); });
  Result<base::OutputFile> output = workspace ? workspace->open_output(options.output) : workspace.error();
  if (!output) return trouble(output.error());

  Report report(options);
  const auto work = [&](std::size_t index, Details& details) {
    return compare_pair(*workspace, options, (*comparisons)[index], details);
  };
  run_batch<Compared>(comparisons->size(), work, [&](std::size_t index, const Result<Compared>& pair) {
    if (!pair) return report.add(pair.error());
    const Comparison& comparison = (*comparisons)[index];
    report.add(comparison, *pair);
    // Git prints nothing of its own for a file that has a driver.
    if (options.git && pair->changes.empty() && comparison.title != comparison.path)
      log_note(comparison.title + ": renamed, and means the same");
  });
  const int exit_code = report.exit_code();
  output->write(std::move(report).text());
  return finish(*output, exit_code);
}

int run(int argc, char** argv) {
  CommandLine command_line("d3diff", "Show what changed between two maps, by meaning and not by line",
                           {"d3diff samples/maps/keep.map samples/maps/keep_faulty.map",
                            "d3diff samples/maps samples/maps --format markdown --exit-zero",
                            "d3diff samples/maps/keep.map samples/maps/keep_faulty.map --only gameplay,removed"});
  Options options;
  command_line.positionals("OLD NEW", options.inputs, "Two maps (one may be -), or two folders or .pk4 archives");
  command_line.flag("--all", options.all, "Give each change its own line, and list the keys of new and old entities");
  command_line.flag("--exit-zero", options.exit_zero, "Exit with 0 even if the maps differ");
  command_line.option(
      "--only", "KINDS", [&](const std::string& kinds) { return options.filter.only(kinds); },
      "Show only these kinds of change or node, such as gameplay,removed or added,brush");
  command_line.option(
      "--ignore", "KINDS", [&](const std::string& kinds) { return options.filter.ignore(kinds); },
      "Leave out these kinds, such as retextured,turned");
  add_texture_size_option(command_line, options.texture_size);
  command_line.option("--side-file", "FILE", options.side_file,
                      "Outline a .darkradiant file in a few lines, for git to compare");
  command_line.flag("--git", options.git, "Take the arguments that git passes to a diff driver");
  add_common_options(command_line, options, {"text", "json", "markdown"});
  return run_tool(command_line, options, argc, argv, [&] { return compare_all(command_line, options); });
}

}  // namespace
}  // namespace d3map::tools

int main(int argc, char** argv) { return d3map::tools::run(argc, argv); }
