#include <nlohmann/json.hpp>

#include "common/batch.hpp"
#include "d3stats/report.hpp"

namespace d3map::tools {
namespace {

int run(int argc, char** argv) {
  CommandLine command_line("d3stats", "Count and measure what maps hold",
                           {"d3stats samples/maps/keep.map", "d3stats samples/maps/keep.map --format text --top 5",
                            "d3stats samples/maps --format csv"});
  CommonOptions options;
  std::optional<std::size_t> top = 10;
  add_map_inputs(command_line, options);
  command_line.option("--top", "N", top,
                      "List the N largest entities, and in text N classes and materials (default: 10)");
  add_common_options(command_line, options, {"json", "text", "csv"});

  const auto report = [&](const LoadedMap& loaded) -> Result<MapReport> {
    const Map& map = loaded.map();
    const audit::Statistics statistics = audit::measure(map, loaded.scene());
    if (options.format == "json") return json_report(map.path(), statistics_json(statistics, map.profile(), *top));
    return MapReport{options.format == "csv" ? statistics_csv(statistics, map)
                                             : statistics_text(statistics, map, *top)};
  };
  return run_tool(command_line, options, argc, argv,
                  [&] { return report_on_maps(command_line, options, {statistics_csv_header()}, report); });
}

}  // namespace
}  // namespace d3map::tools

int main(int argc, char** argv) { return d3map::tools::run(argc, argv); }
