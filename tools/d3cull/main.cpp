#include <nlohmann/json.hpp>

#include "common/batch.hpp"
#include "d3cull/camera_options.hpp"
#include "d3cull/view_report.hpp"
#include "geometry/shapes.hpp"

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
  bool portals = false;
  std::string doors = "open";
  add_map_inputs(command_line, options);
  camera_options.add_to(command_line);
  command_line.group("Culling");
  command_line.flag("--portals", portals, "Narrow the view through the visportals, as the renderer does");
  command_line.choice("--doors", doors, {"open", "closed"}, "With --portals: whether doors shut their portals");
  add_common_options(command_line, options, {"text", "json", "csv"});

  const auto report = [&](const LoadedMap& loaded) -> Result<MapReport> {
    const Map& map = loaded.map();
    const Scene scene = loaded.scene();
    const Result<Camera> camera = camera_options.camera(map, scene);
    if (!camera) return camera.error();
    const geometry::Shapes shapes(map);
    std::optional<world::World> world;
    std::optional<world::PortalCuller> culler;
    if (portals) culler.emplace(world.emplace(shapes, *loaded.game), scene);
    const View view = look(scene, *camera, culler ? &*culler : nullptr,
                           doors == "closed" ? world::Doors::closed : world::Doors::open);
    MapReport result = options.format == "json"
                           ? json_report(map.path(), view_json(view))
                           : MapReport{options.format == "csv" ? view_csv(view, map) : view_text(view, map)};
    if (view.fallback != world::Fallback::none)
      result.notes.push_back(map.path() + ": culled by the frustum alone, as " + std::string(describe(view.fallback)));
    return result;
  };
  return run_tool(command_line, options, argc, argv, [&] {
    if (const std::optional<std::string> complaint = camera_options.complaint())
      return command_line.usage_error(*complaint);
    if (command_line.given("--doors") && !portals) return command_line.usage_error("--doors needs --portals");
    return report_on_maps(command_line, options, {"path,entity,primitive,kind,name"}, report);
  });
}

}  // namespace
}  // namespace d3map::tools

int main(int argc, char** argv) { return d3map::tools::run(argc, argv); }
