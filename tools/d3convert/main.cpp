#include <fmt/format.h>

#include <algorithm>

#include "base/escape.hpp"
#include "base/paths.hpp"
#include "d3convert/destinations.hpp"
#include "mesh/image_store.hpp"

namespace d3map::tools {
namespace {

int convert_all(const Workspace& workspace, const Destinations& plan, convert::WriteOptions options) {
  const std::vector<MapSource>& inputs = workspace.sources;
  options.makes_folders = plan.mirrored;
  base::OutputFile listing = base::OutputFile::standard_output();
  std::size_t converted = 0, lossy = 0, refused = 0;
  const auto work = [&](std::size_t index, Details& details) -> Result<ConvertReport> {
    Result<Level> level = workspace.load(inputs[index], details);
    return level ? convert::convert_and_write(std::move(*level), plan.files[index], options) : level.error();
  };
  const auto done = [&](std::size_t index, const Result<ConvertReport>& report) {
    if (!report) return;
    for (const Error& loss : report->losses) options.strict ? log_error(loss) : log_warning(loss);
    for (const Error& note : report->notes) log_note(to_string(note));
    if (options.strict && !report->losses.empty()) {
      ++refused;
      return log_error(Error{"not converted: --strict allows no loss", inputs[index].name});
    }
    ++converted;
    if (!report->losses.empty()) ++lossy;
    for (const std::filesystem::path& file : report->files) {
      const std::string line = fmt::format("{} -> {}", inputs[index].name, base::path_text(file));
      options.dry_run ? listing.write(base::escape_for_terminal(line) + '\n') : log_detail(line);
    }
  };
  const int worst = run_batch<ConvertReport>(inputs.size(), work, done);
  if (options.conversion.textures)
    log_detail(fmt::format("image files decoded: {}", options.conversion.images->files_decoded()));
  const int exit_code = finish(listing, std::max(worst, refused > 0 ? exit_findings : exit_ok));
  if (inputs.size() > 1 || plan.mirrored || options.dry_run)
    log_note(fmt::format("{} of {} {} {}, {} with losses; {} failed", converted, inputs.size(),
                         inputs.size() == 1 ? "map" : "maps", options.dry_run ? "would be converted" : "converted",
                         lossy, inputs.size() - converted));
  return exit_code;
}

int run(int argc, char** argv) {
  CommandLine command_line("d3convert", "Convert maps to other dialects, to JSON and to meshes, and rewrite them",
                           {"d3convert samples/maps/keep.map --to valve --game samples/game -o keep_valve.map",
                            "d3convert samples/maps/keep.map --to glb --textures --game samples/game -o keep.glb",
                            "d3convert samples/maps --to quake4 -o converted",
                            "d3convert samples/maps --no-numbering --in-place --dry-run"});
  CommonOptions common;
  add_map_inputs(command_line, common);
  ConvertArguments arguments;
  arguments.add_to(command_line);
  add_common_options(command_line, common, {});

  const auto refuse = [&](const Error& error) {
    return error.path.empty() ? command_line.usage_error(error.message) : trouble(error);
  };
  return run_tool(command_line, common, argc, argv, [&] {
    const Result<convert::WriteOptions> options = arguments.options();
    if (!options) return refuse(options.error());
    const Result<Workspace> workspace = Workspace::open(command_line, common);
    const Result<Destinations> plan = workspace ? plan_destinations(*workspace, *options) : workspace.error();
    if (!plan) return refuse(plan.error());
    if (plan->refusals.empty()) return convert_all(*workspace, *plan, *options);
    for (const Error& refusal : plan->refusals) log_error(refusal);
    log_note("nothing was written");
    return exit_trouble;
  });
}

}  // namespace
}  // namespace d3map::tools

int main(int argc, char** argv) { return d3map::tools::run(argc, argv); }
