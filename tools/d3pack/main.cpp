#include "common/batch.hpp"
#include "d3pack/report.hpp"

namespace d3map::tools {
namespace {

struct PackRequest {
  CommonOptions common;
  std::vector<std::string> excluded;
  bool prune = false;
  bool dry_run = false;
  bool force = false;

  std::optional<std::string> complaint() const {
    if (common.inputs.size() != 1) return "name one mission: the folder that holds its maps/";
    if (common.output.empty()) return dry_run ? std::nullopt : std::optional("name the pk4 with -o, or use --dry-run");
    if (!assets::is_archive_path(common.output)) return "the name after -o must end in .pk4";
    return std::nullopt;
  }
};

int pack_mission(const Workspace& workspace, const PackRequest& request) {
  const CommonOptions& options = request.common;
  if (const Status allowed = workspace.project.check_output(options.output, Project::Output::map); !allowed)
    return trouble(allowed.error());
  const Result<pack::Release> release =
      pack::plan_release(workspace.project, {options.inputs.front(), options.output, request.excluded, request.prune});
  if (!release) return trouble(release.error());
  for (const std::string& line : release->provenance) log_detail(line);

  PackOutcome outcome{*release, options.inputs.front(), options.output};
  outcome.refused = release->count(Severity::error) > 0 && !request.force;
  if (!outcome.refused && !request.dry_run) {
    Result<pack::Written> written = pack::write_pk4(release->contents.packed(), options.output);
    if (!written) return trouble(written.error());
    outcome.written = *std::move(written);
  }
  const PackDetail detail = request.dry_run || options.verbose ? PackDetail::every_file
                            : options.quiet                    ? PackDetail::errors
                                                               : PackDetail::summary;
  base::OutputFile output = base::OutputFile::standard_output();
  output.write(options.format == "json" ? pack_json(outcome) : pack_text(outcome, detail));
  return finish(output, outcome.refused ? exit_findings : exit_ok);
}

int run(int argc, char** argv) {
  CommandLine command_line("d3pack", "Check a mission, and pack it into the pk4 that players install",
                           {"d3pack . -o ../keep.pk4", "d3pack . --dry-run --prune",
                            "d3pack . --game ../.. --exclude maps/test.map -o ../keep.pk4"});
  PackRequest request;
  command_line.positionals("MISSION", request.common.inputs, "The mission's folder, which holds maps/");
  command_line.group("Packing (-o names the pk4)");
  command_line.flag("--dry-run", request.dry_run, "List what would be packed and left out, and write nothing");
  command_line.flag("--prune", request.prune, "Leave out the assets and maps that nothing reaches");
  command_line.option("--exclude", "PATTERN", request.excluded, "Leave out these files or folders too; repeatable");
  command_line.flag("--force", request.force, "Pack in spite of errors");
  add_common_options(command_line, request.common, {"text", "json"});
  return run_tool(command_line, request.common, argc, argv, [&] {
    if (const std::optional<std::string> complaint = request.complaint()) return command_line.usage_error(*complaint);
    const auto no_maps = [](const Project&) -> Result<std::vector<MapSource>> { return std::vector<MapSource>(); };
    const Result<Workspace> workspace = Workspace::open(command_line, request.common, no_maps);
    return workspace ? pack_mission(*workspace, request) : trouble(workspace.error());
  });
}

}  // namespace
}  // namespace d3map::tools

int main(int argc, char** argv) { return d3map::tools::run(argc, argv); }
