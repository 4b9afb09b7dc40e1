#include "d3bounds/report.hpp"

namespace d3map::tools {
namespace {

int run(int argc, char** argv) {
  CommandLine command_line(
      "d3bounds", "Bounding boxes and spheres of a map, its entities or its primitives",
      {"d3bounds samples/maps/keep.map", "d3bounds samples/maps/keep.map --level entity",
       "d3bounds samples/maps/keep.map --level primitive --format csv",
       "d3bounds samples/maps/mill.map --moving --time 1.5", "d3bounds samples/maps/mill.map --moving --swept"});
  CommonOptions options;
  BoundsOptions bounds;
  TimeOptions time;
  std::string depth = "map";
  add_map_inputs(command_line, options);
  command_line.choice("--level", depth, {"map", "entity", "primitive"}, "What to bound");
  time.add_to(command_line);
  command_line.flag("--swept", bounds.swept, "Bound the whole travel of each mover and of all that is bound to it");
  command_line.flag("--moving", bounds.only_moving, "List only the entities that can move, or their primitives");
  command_line.exclusive({"--time", "--swept"});
  add_common_options(command_line, options, {"text", "json", "csv"});

  const auto report = [&](const Level& level) -> Result<MapReport> {
    const Result<BoundsReport> bounded = bound_level(level, bounds);
    if (!bounded) return bounded.error();
    const auto write = options.format == "json" ? as_json : options.format == "csv" ? as_csv : as_text;
    MapReport result = write(level.map(), *bounded, bounds.with_motion());
    for (const Error& warning : bounded->warnings) result.notes.push_back(to_string(warning));
    return result;
  };
  return run_tool(command_line, options, argc, argv, [&] {
    if (const std::optional<std::string> complaint = time.complaint()) return command_line.usage_error(*complaint);
    using enum BoundsOptions::Depth;
    bounds.depth = depth == "primitive" ? primitive : depth == "entity" || bounds.only_moving ? entity : map;
    bounds.time = time.seconds;
    bounds.idle = time.idle;
    return report_on_levels(Workspace::open(command_line, options), {csv_header(bounds.with_motion())}, report);
  });
}

}  // namespace
}  // namespace d3map::tools

int main(int argc, char** argv) { return d3map::tools::run(argc, argv); }
