#include <nlohmann/json.hpp>

#include "common/batch.hpp"
#include "d3cull/camera_options.hpp"
#include "d3cull/view_report.hpp"

namespace d3map::tools {
namespace {

int run(int argc, char** argv) {
  CommandLine command_line(
      "d3cull", "What a camera sees in a map",
      {"d3cull samples/maps/keep.map",
       R"(d3cull samples/maps/keep.map --eye "0 0 68" --look-at "512 0 68" --fov 90 --format json)",
       R"(d3cull samples/maps/keep.map --viewpos "(64 -32 68) 90")"});
  CommonOptions options;
  CameraOptions camera_options;
  add_map_inputs(command_line, options);
  camera_options.add_to(command_line);
  add_common_options(command_line, options, {"text", "json", "csv"});

  const auto report = [&](const LoadedMap& loaded) -> Result<MapReport> {
    const Map& map = loaded.map();
    const Scene scene = loaded.scene();
    const Result<Camera> camera = camera_options.camera(map, scene);
    if (!camera) return camera.error();
    const View view = look(scene, *camera);
    if (options.format == "json") return json_report(map.path(), view_json(view));
    return MapReport{options.format == "csv" ? view_csv(view, map) : view_text(view, map)};
  };
  return run_tool(command_line, options, argc, argv, [&] {
    if (const std::optional<std::string> complaint = camera_options.complaint())
      return command_line.usage_error(*complaint);
    return report_on_maps(command_line, options, {"path,entity,primitive,kind,name"}, report);
  });
}

}  // namespace
}  // namespace d3map::tools

int main(int argc, char** argv) { return d3map::tools::run(argc, argv); }
