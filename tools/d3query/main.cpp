#include <nlohmann/json.hpp>

#include "common/batch.hpp"

namespace d3map::tools {
namespace {

int run(int argc, char** argv) {
  CommandLine command_line("d3query", "Count the entities of maps", {"d3query samples/maps/keep.map --count"});
  CommonOptions options;
  bool count = false;
  add_map_inputs(command_line, options);
  command_line.flag("--count", count, "Print the number of entities");
  add_common_options(command_line, options, {"text", "json"});

  const auto report = [&](const LoadedMap& loaded) -> Result<MapReport> {
    const std::size_t entities = loaded.map().root().child_count();
    if (options.format == "json") return json_report(loaded.map().path(), {{"count", entities}});
    return MapReport{std::to_string(entities) + '\n'};
  };
  return run_tool(command_line, options, argc, argv,
                  [&] { return report_on_maps(command_line, options, {.spaced = false}, report); });
}

}  // namespace
}  // namespace d3map::tools

int main(int argc, char** argv) { return d3map::tools::run(argc, argv); }
