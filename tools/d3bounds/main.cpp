#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/escape.hpp"
#include "base/numbers.hpp"
#include "common/batch.hpp"
#include "common/node_fields.hpp"
#include "math/json.hpp"
#include "math/vector_text.hpp"

namespace d3map::tools {
namespace {

/// Collects the nodes at one depth of the graph.
class LevelWalker final : public Walker {
 public:
  explicit LevelWalker(std::size_t depth) : depth_(depth) {}
  std::vector<Node> nodes;

  bool pre(const Path& path) override {
    if (path.size() == depth_) nodes.push_back(path.top());
    return path.size() < depth_;
  }

 private:
  std::size_t depth_;
};

std::vector<Node> nodes_at(const Map& map, const std::string& level) {
  LevelWalker walker(level == "map" ? 1 : level == "entity" ? 2 : 3);
  map.walk(walker);
  return std::move(walker.nodes);
}

/// Leaves room for the rounding of the centre.
double shown_radius(const Sphere& sphere) { return sphere.radius == 0 ? 0 : base::rounded(sphere.radius + 0.0014); }

MapReport as_json(const Map& map, const Scene& scene, const std::vector<Node>& nodes) {
  base::Json list = base::Json::array();
  for (const Node node : nodes) {
    const Box box = math::rounded_outward(scene.bounds(node));
    const Sphere sphere = scene.sphere(node);
    base::Json fields = node_json(node);
    base::add_member(fields, "min", box.empty() ? base::Json() : math::to_json(box.min));
    base::add_member(fields, "max", box.empty() ? base::Json() : math::to_json(box.max));
    base::add_member(fields, "center", box.empty() ? base::Json() : math::to_json(sphere.center));
    base::add_member(fields, "radius", box.empty() ? base::Json() : base::Json(shown_radius(sphere)));
    list.push_back(std::move(fields));
  }
  base::Json fields{{"bounds", math::to_json(scene.bounds(map.root()))}};
  fields["nodes"] = std::move(list);
  return json_report(map.path(), std::move(fields));
}

MapReport as_csv(const Map& map, const Scene& scene, const std::vector<Node>& nodes) {
  MapReport report;
  for (const Node node : nodes) {
    const Box box = math::rounded_outward(scene.bounds(node));
    const Sphere sphere = scene.sphere(node);
    Row row = joined({map.path()}, node_row(node));
    for (const Vec3& point : {box.min, box.max, sphere.center})
      for (int axis = 0; axis < 3; ++axis) row.push_back(box.empty() ? "" : number_cell(point[axis]));
    row.push_back(box.empty() ? "" : number_cell(shown_radius(sphere)));
    report.text += format_csv_row(row);
  }
  return report;
}

MapReport as_text(const Map& map, const Scene& scene, const std::vector<Node>& nodes) {
  const auto point = [](const Vec3& vector) { return math::format_position(vector, 3); };
  const Box whole = math::rounded_outward(scene.bounds(map.root()));
  const Sphere around = scene.sphere(map.root());
  std::string text = base::escape_for_terminal(map.path()) + '\n';
  text += whole.empty() ? "  nothing to bound\n"
                        : fmt::format("  box     ({}) to ({})\n  size    {}\n  sphere  ({}), radius {}\n",
                                      point(whole.min), point(whole.max), point(whole.size()), point(around.center),
                                      number_cell(shown_radius(around)));
  if (nodes.empty() || nodes.front() == map.root()) return {.text = text};

  std::vector<Row> rows{joined(node_headings, {"min", "max", "center", "radius"})};
  for (const Node node : nodes) {
    const Box box = math::rounded_outward(scene.bounds(node));
    const Sphere sphere = scene.sphere(node);
    rows.push_back(joined(node_row(node), box.empty() ? Row{"encloses nothing"}
                                                      : Row{point(box.min), point(box.max), point(sphere.center),
                                                            number_cell(shown_radius(sphere))}));
  }
  return {.text = text + '\n' + format_table(rows)};
}

int run(int argc, char** argv) {
  CommandLine command_line("d3bounds", "Bounding boxes and spheres of a map, its entities or its primitives",
                           {"d3bounds samples/maps/keep.map", "d3bounds samples/maps/keep.map --level entity",
                            "d3bounds samples/maps/keep.map --level primitive --format csv"});
  CommonOptions options;
  std::string level = "map";
  add_map_inputs(command_line, options);
  command_line.choice("--level", level, {"map", "entity", "primitive"}, "What to bound");
  add_common_options(command_line, options, {"text", "json", "csv"});

  return run_tool(command_line, options, argc, argv, [&] {
    const BatchLayout layout{
        "path,entity,primitive,kind,name,min_x,min_y,min_z,max_x,max_y,max_z,center_x,center_y,center_z,radius"};
    const auto write = options.format == "json" ? as_json : options.format == "csv" ? as_csv : as_text;
    return report_on_maps(command_line, options, layout, [&](const LoadedMap& loaded) -> Result<MapReport> {
      return write(loaded.map(), loaded.scene(), nodes_at(loaded.map(), level));
    });
  });
}

}  // namespace
}  // namespace d3map::tools

int main(int argc, char** argv) { return d3map::tools::run(argc, argv); }
