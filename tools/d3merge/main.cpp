#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/paths.hpp"
#include "d3merge/report.hpp"
#include "format/save.hpp"
#include "level/sources.hpp"

namespace d3map::tools {
namespace {

namespace fs = std::filesystem;

Result<std::vector<MapSource>> three_maps(const std::vector<std::string>& inputs) {
  if (std::ranges::count(inputs, "-") > 1) return Error{"standard input can be read only once"};
  std::vector<MapSource> sources;
  for (const std::string& input : inputs) {
    const std::vector<MapSource> found = level::collect_sources({input});
    if (found.size() != 1 || found.front().found) return Error{"name a map here, not a folder or a whole pk4", input};
    sources.push_back(found.front());
  }
  return sources;
}

/// A side file that another map has left there could seem to fit the result.
Status set_aside_side_file(const fs::path& map_file) {
  const fs::path stale = level::side_file_of(map_file);
  if (stale.empty() || !base::id_of_file(stale)) return success;
  fs::path aside = fs::path(stale).concat(".stale");
  while (base::id_of_file(aside)) aside.concat("~");
  std::error_code error;
  fs::rename(stale, aside, error);
  if (error) return Error{"cannot move this side file of another map away: " + error.message(), base::path_text(stale)};
  log_warning({"neither side has a side file, so this one cannot fit; it is now " + base::path_text(aside),
               base::path_text(stale)});
  return success;
}

Status save_result(const fs::path& output, const std::string& map, const std::optional<std::string>& side_file,
                   std::optional<base::Digest> as_read) {
  const bool takes_side_file = !level::side_file_of(output).empty();
  if (side_file && !takes_side_file) log_note("the layers are not written, as only a .map file has a side file");
  if (output == "-") {
    base::OutputFile stream = base::OutputFile::standard_output();
    stream.write(map);
    const Status written = stream.commit();
    return stream.reader_left() ? success : written;
  }
  const Status saved = save_together(output, map, takes_side_file ? side_file : std::nullopt, as_read);
  return saved && !side_file ? set_aside_side_file(output) : saved;
}

int merge_files(const Workspace& workspace, const MergeOptions& options) {
  const fs::path output = options.output.empty() ? "-" : options.output;
  const std::optional<base::FileId> id = output == "-" ? std::nullopt : base::id_of_file(output);
  const bool replaces_ours = id && id == base::id_of_file(workspace.sources[1].own_file());
  if (const Status allowed = replaces_ours ? success : workspace.project.check_output(output, Project::Output::map);
      !allowed)
    return trouble(allowed.error());

  std::optional<base::Digest> as_read;
  Three<Details> details;
  const auto load = [&](std::size_t version) -> Result<merge::Version> {
    const MapSource& source = workspace.sources[version];
    Result<Level> level = workspace.load(source, details.at(version));
    if (level && version == 1 && replaces_ours) as_read = format::digest_as_read(level->map());
    Result<std::optional<level::SideFile>> side_file = level ? level::read_side_file(source) : level.error();
    if (!side_file) return side_file.error();
    if (!*side_file) return version_of(std::move(level), std::nullopt, {});
    return version_of(std::move(level), std::move((*side_file)->bytes), (*side_file)->path);
  };
  Result<merge::Merged> merged = merge_versions(load, {options.winner()});
  for (const std::string& detail : details[1]) log_detail(detail);
  if (!merged) return trouble(merged.error());
  // Freeing three large maps would take a tenth of the run. The pointer is kept for leak checkers.
  static const Result<MergeResult>* volatile kept = nullptr;
  kept =
      new Result<MergeResult>(save_and_check(std::move(*merged), options, [&](const auto& map, const auto& side_file) {
        return save_result(output, map, side_file, as_read);
      }));
  const Result<MergeResult>& result = *kept;
  if (!result) return trouble(result.error());

  const std::string path = base::path_text(output);
  if (output == "-") {
    log_lines(merge_text("standard output", *result, Context::files, false));
    return result->exit_code(options);
  }
  const std::string report = options.format == "json"
                                 ? merge_document(base::Json::array({merge_json(path, *result)}))
                                 : merge_text(path, *result, Context::files, options.colored_output());
  return std::max(result->exit_code(options), workspace.write(report, "-"));
}

int dispatch(const CommandLine& command_line, const MergeOptions& options) {
  const bool finishes = options.finish || (options.winner() && !options.git && options.inputs.size() < 2);
  const bool merges_files = !options.setup && !options.git && !finishes;
  if (options.setup && (!options.inputs.empty() || options.winner()))
    return command_line.usage_error("--setup takes no maps, and no side that always wins");
  if (options.git && options.inputs.size() != 4) return command_line.usage_error("--git takes %O %A %B %P from git");
  if (merges_files && options.inputs.size() != 3)
    return command_line.usage_error("name three maps: the base, ours and theirs");
  if (!merges_files && !options.output.empty()) return command_line.usage_error("-o goes only with three maps");
  if (merges_files && options.format == "json" && (options.output.empty() || options.output == "-"))
    return command_line.usage_error("--format json needs -o for the map");
  if (options.setup) return set_up_clone(options);

  const Result<Workspace> workspace = Workspace::open(command_line, options, [&](const Project&) {
    return merges_files ? three_maps(options.inputs) : std::vector<MapSource>();
  });
  if (!workspace) return trouble(workspace.error());
  return merges_files ? merge_files(*workspace, options)
         : finishes   ? finish_git_merge(*workspace, options)
                      : run_as_git_driver(*workspace, options);
}

int run(int argc, char** argv) {
  CommandLine command_line(
      "d3merge", "Merge two people's changes to a map, by meaning and with its layers",
      {"d3merge samples/maps/keep.map samples/maps/keep.map samples/maps/keep_faulty.map -o merged.map",
       "d3merge --setup", "d3merge --theirs maps/mission.map"});
  MergeOptions options;
  command_line.positionals("BASE OURS THEIRS", options.inputs,
                           "The map as both started from it, and as each has left it. -o may be OURS");
  command_line.flag("--ours", options.ours, "Settle every conflict for ours; with one map or none, as --finish");
  command_line.flag("--theirs", options.theirs, "The same for theirs");
  command_line.flag("--strict", options.strict, "Also exit with 1 for a new leak, a dead link or things in one place");
  command_line.flag("--no-check", options.no_check, "Do not look for those");
  command_line.flag("--setup", options.setup, "Have git merge and compare the maps of this clone by meaning");
  command_line.flag("--finish", options.finish, "Merge anew the maps at which git has stopped, or the named ones");
  command_line.flag("--git", options.git, "Take the arguments that git passes to a merge driver");
  command_line.exclusive({"--ours", "--theirs"});
  command_line.exclusive({"--strict", "--no-check"});
  command_line.exclusive({"--setup", "--finish", "--git"});
  add_common_options(command_line, options, {"text", "json"});
  return run_tool(command_line, options, argc, argv, [&] { return dispatch(command_line, options); });
}

}  // namespace
}  // namespace d3map::tools

int main(int argc, char** argv) { return d3map::tools::run(argc, argv); }
