#include <limits>

#include <nlohmann/json.hpp>

#include "base/parallel.hpp"
#include "common/batch.hpp"
#include "d3stats/area_report.hpp"
#include "d3stats/report.hpp"
#include "geometry/shapes.hpp"
#include "spatial/size_limits.hpp"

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

  const auto report = [&](const LoadedMap& loaded) -> Result<MapReport> {
    const Map& map = loaded.map();
    if (const Status fits = spatial::check_surfaces(map); !fits) return fits.error();
    const std::size_t listed = top == 0U ? std::numeric_limits<std::size_t>::max() : *top;
    const Scene scene = loaded.scene();
    const geometry::Shapes shapes(map);
    std::optional<world::World> world;
    audit::Statistics statistics;
    // Side by side, as parts of each run on one core. Measuring also gives the scene the bounds that the areas need.
    base::parallel_for(with_areas ? 2 : 1, [&](std::size_t task) {
      if (with_areas && task == 0) {
        world.emplace(shapes, *loaded.game);
      } else {
        statistics = audit::measure(map, scene);
      }
    });
    std::optional<AreaReport> areas;
    if (world) areas.emplace(*world, scene);
    if (areas && options.format == "csv") return MapReport{areas->csv()};
    if (options.format == "csv") return MapReport{statistics_csv(statistics, map)};
    if (options.format == "text")
      return MapReport{statistics_text(statistics, map, listed) + (areas ? areas->text() : "")};
    base::Json fields = statistics_json(statistics, map.profile(), listed);
    if (areas) fields["world"] = areas->json();
    return json_report(map.path(), std::move(fields));
  };
  return run_tool(command_line, options, argc, argv, [&] {
    return report_on_maps(command_line, options, {with_areas ? AreaReport::csv_header() : statistics_csv_header()},
                          report);
  });
}

}  // namespace
}  // namespace d3map::tools

int main(int argc, char** argv) { return d3map::tools::run(argc, argv); }
