#include <fmt/format.h>

#include <algorithm>

#include "base/escape.hpp"
#include "base/parallel.hpp"
#include "common/log.hpp"
#include "common/output.hpp"
#include "d3convert/destinations.hpp"
#include "d3convert/job.hpp"

namespace d3map::tools {
namespace {

void log_report(const JobReport& report, bool strict) {
  for (const std::string& detail : report.details) log_detail(detail);
  for (const exporting::Remark& remark : report.remarks) {
    if (remark.weight == exporting::Weight::note) {
      log_note(to_string(remark.text));
    } else if (strict) {
      log_error(remark.text);
    } else {
      log_warning(remark.text);
    }
  }
  if (report.error) log_error(*report.error);
}

int convert_all(const Workspace& workspace, const std::vector<Input>& inputs, const Destinations& plan,
                const ConvertOptions& options) {
  base::OutputFile listing = base::OutputFile::standard_output();
  int exit_code = exit_ok;
  std::size_t failed = 0, lossy = 0;
  base::parallel_in_order(inputs.size(), [&](std::size_t index) -> std::function<void()> {
    return [&, index, report = run_job({inputs[index], plan.files[index], plan.mirrored}, workspace, options)] {
      log_report(report, options.strict);
      for (const std::filesystem::path& file : report.files) {
        const std::string line = fmt::format("{} -> {}", inputs[index].name, file.generic_string());
        if (options.dry_run) listing.write(base::escape_for_terminal(line) + '\n');
        if (!options.dry_run) log_detail(line);
      }
      exit_code = std::max(exit_code, report.exit_code);
      if (report.error) ++failed;
      if (!report.error && report.has_losses()) ++lossy;
      if (index + 1 < inputs.size()) show_progress(index + 1, inputs.size());
    };
  });
  clear_progress();
  exit_code = finish(listing, exit_code);
  if (inputs.size() > 1 || plan.mirrored || options.dry_run)
    log_note(fmt::format("{} of {} {} {}, {} with losses; {} failed", inputs.size() - failed, inputs.size(),
                         inputs.size() == 1 ? "map" : "maps", options.dry_run ? "would be converted" : "converted",
                         lossy, failed));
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
    if (error.path.empty()) return command_line.usage_error(error.message);
    log_error(error);
    return exit_trouble;
  };
  return run_tool(command_line, common, argc, argv, [&] {
    const Result<ConvertOptions> options = arguments.options();
    if (!options) return refuse(options.error());
    const Workspace workspace(common);
    if (const Status usable = workspace.check(); !usable) return refuse(usable.error());
    const std::vector<Input> inputs = workspace.inputs();
    const Result<Destinations> plan = plan_destinations(inputs, common, *options);
    if (!plan) return refuse(plan.error());
    if (plan->refusals.empty()) return convert_all(workspace, inputs, *plan, *options);
    for (const Error& refusal : plan->refusals) log_error(refusal);
    log_note("nothing was written");
    return exit_trouble;
  });
}

}  // namespace
}  // namespace d3map::tools

int main(int argc, char** argv) { return d3map::tools::run(argc, argv); }
