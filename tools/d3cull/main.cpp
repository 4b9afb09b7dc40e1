#include "d3cull/fields.hpp"
#include "d3cull/reports.hpp"

namespace d3map::tools {
namespace {

struct Answer {
  Result<MapReport> (*report)(Stage&);
  /// Those after "path".
  std::string csv_headings;
};

Answer answer_to(Question question) {
  const std::string node = "entity,primitive,kind,name", view(view_csv_headings);
  switch (question) {
    case Question::path: return {path_report, "frame,distance,time,visible," + view};
    case Question::survey: return {survey_report, "location," + view};
    case Question::light: return {light_report, node + ",attachment,lit_faces,lit_triangles"};
    case Question::lights: return {lights_report, "row," + node + ",face,material,x,y,z,triangles,cost,lights"};
    case Question::ray: return {ray_report, node + ",face,material,distance,x,y,z,normal_x,normal_y,normal_z"};
    case Question::view: break;
  }
  return {view_report, node};
}

int run(int argc, char** argv) {
  CommandLine command_line(
      "d3cull", "What a camera, a light or a ray finds in a map",
      {"d3cull samples/maps/keep.map",
       R"(d3cull samples/maps/keep.map --eye "0 0 68" --look-at "512 0 68" --fov 90 --format json)",
       R"(d3cull samples/maps/keep.map --viewpos "(64 -32 68) 90" --portals)",
       "d3cull samples/maps/mill.map --portals --explain", "d3cull samples/maps/mill.map --survey --max-triangles 5000",
       "d3cull samples/maps/mill.map --path tour --time 0", "d3cull samples/maps/mill.map --lights",
       R"(d3cull samples/maps/mill.map --ray --from candle --angles "90 0 0")"});
  CullOptions options;
  options.add_to(command_line);

  return run_tool(command_line, options.common, argc, argv, [&] {
    if (const std::optional<std::string> complaint = options.complaint(command_line))
      return command_line.usage_error(*complaint);
    const Answer answer = answer_to(options.question());
    const Result<Workspace> workspace = Workspace::open(command_line, options.common);
    if (workspace && options.svg && workspace->sources.size() > 1)
      return command_line.usage_error("--svg draws one map at a time");
    return report_on_levels(workspace, {"path," + answer.csv_headings}, [&](const Level& loaded) {
      return level::inspect<MapReport>(loaded, level::Detail::triangles, [&](const LevelState& level) {
        Stage stage(*workspace, level, options);
        Result<MapReport> answered = answer.report(stage);
        const Status whole = stage.status();
        return whole ? answered : whole.error();
      });
    });
  });
}

}  // namespace
}  // namespace d3map::tools

int main(int argc, char** argv) { return d3map::tools::run(argc, argv); }
