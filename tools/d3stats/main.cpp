#include <limits>

#include <nlohmann/json.hpp>

#include "common/batch.hpp"
#include "d3stats/report.hpp"

namespace d3map::tools {
namespace {

int run(int argc, char** argv) {
  CommandLine command_line(
      "d3stats", "Count and measure what maps hold",
      {"d3stats samples/maps/keep.map", "d3stats samples/maps/keep.map --format text --top 5",
       "d3stats samples/maps/keep.map --areas --format text", "d3stats samples/maps --format csv"});
  CommonOptions options;
  std::optional<std::size_t> top = 10;
  bool with_areas = false;
  add_map_inputs(command_line, options);
  command_line.option("--top", "N", top,
                      "List the N largest entities, and in text N classes and materials; 0 for all (default: 10)");
  command_line.flag("--areas", with_areas,
                    "Say whether the map is sealed, and list its areas and portals; in CSV, a row for each area");
  add_common_options(command_line, options, {"json", "text", "csv"});

  const auto report = [&](const Level& level) -> Result<MapReport> {
    const Map& map = level.map();
    const std::size_t listed = top == 0U ? std::numeric_limits<std::size_t>::max() : *top;
    const Result<Statistics> measured = measure_level(level, with_areas);
    if (!measured) return measured.error();
    const Statistics& statistics = *measured;
    const std::optional<WorldReport>& areas = statistics.world;
    if (areas && options.format == "csv") return MapReport{world_csv(*areas, map)};
    if (options.format == "csv") return MapReport{statistics_csv(statistics, map)};
    if (options.format == "text")
      return MapReport{statistics_text(statistics, map, listed) + (areas ? world_text(*areas) : "")};
    base::Json fields = statistics_json(statistics, map.profile(), listed);
    if (areas) fields["world"] = world_json(*areas);
    return json_report(map.path(), std::move(fields));
  };
  return run_tool(command_line, options, argc, argv, [&] {
    return report_on_levels(Workspace::open(command_line, options),
                            {with_areas ? world_csv_header() : statistics_csv_header()}, report);
  });
}

}  // namespace
}  // namespace d3map::tools

int main(int argc, char** argv) { return d3map::tools::run(argc, argv); }
