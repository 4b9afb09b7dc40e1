#include "d3cull/view_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/escape.hpp"
#include "base/numbers.hpp"
#include "common/node_fields.hpp"
#include "math/json.hpp"
#include "math/vector_text.hpp"
#include "scene/numbering.hpp"
#include "spatial/scene_state.hpp"

namespace d3map::tools {
namespace {

std::size_t count_of(const View& view, NodeKind kind) {
  return static_cast<std::size_t>(
      std::count_if(view.visible.begin(), view.visible.end(), [&](Node node) { return node.kind() == kind; }));
}

Vec3 angles_of(const Camera& camera) {
  const Angles angles = camera.angles();
  return {angles.pitch, angles.yaw, angles.roll};
}

/// "0-3 7 9-10"
std::string number_ranges(std::span<const Node> primitives) {
  std::string text;
  for (std::size_t first = 0, last = 0; first < primitives.size(); first = ++last) {
    while (last + 1 < primitives.size() && primitives[last + 1].index() == primitives[last].index() + 1) ++last;
    text += (text.empty() ? "" : " ") + std::to_string(primitives[first].index());
    if (last > first) text += '-' + std::to_string(primitives[last].index());
  }
  return text;
}

std::string_view doors_text(const View& view) { return view.doors == world::Doors::open ? "open" : "closed"; }

std::string culling_text(const View& view) {
  if (view.fallback != world::Fallback::none) return fmt::format("frustum alone, as {}", describe(view.fallback));
  if (view.areas.empty()) return "frustum";
  return fmt::format("portals, doors {}; from area {}, areas in view: {}", doors_text(view), view.areas.front(),
                     view.areas.size());
}

base::Json culling_json(const View& view) {
  if (!view.areas.empty()) return {{"kind", "portals"}, {"doors", doors_text(view)}, {"areas", view.areas}};
  base::Json fields{{"kind", "frustum"}};
  if (view.fallback != world::Fallback::none) fields["reason"] = describe(view.fallback);
  return fields;
}

}  // namespace

View look(const Scene& scene, const Camera& camera, const world::PortalCuller* portals, world::Doors doors) {
  View view{.camera = camera, .doors = doors};
  const Viewable::MeshVisitor count = [&](const Surface& surface, const Transform&) {
    view.triangles += surface.indices.size() / 3;
  };
  const Scene::Visitor add = [&](const Viewable& viewable) {
    view.visible.push_back(viewable.node());
    const std::optional<Entity> entity = viewable.node().as<Entity>();
    const std::size_t of_model = entity ? spatial::Access::state(scene).appearance().triangle_count(*entity) : 0;
    view.triangles += of_model;
    if (of_model == 0) viewable.meshes(count);
  };
  world::PortalView flow = portals != nullptr ? portals->visit(camera, doors, add)
                                              : world::PortalView{.work = scene.visit(camera.frustum(), add)};
  view.work = flow.work;
  view.areas = std::move(flow.areas);
  view.fallback = flow.fallback;
  scene.visit([&](const Viewable&) { ++view.viewables; });
  // Nodes that were read from a file are numbered in its order.
  std::sort(view.visible.begin(), view.visible.end(), [](Node a, Node b) { return a.id() < b.id(); });
  return view;
}

base::Json view_json(const View& view) {
  const Camera& camera = view.camera;
  base::Json fields{{"camera",
                     {{"eye", math::to_json(camera.position)},
                      {"angles", math::to_json(angles_of(camera))},
                      {"fov", base::rounded(camera.fov)},
                      {"aspect", base::rounded(camera.aspect, 6)},
                      {"near", camera.near_distance},
                      {"far", camera.far_distance}}},
                    {"culling", culling_json(view)},
                    {"counts",
                     {{"visible", view.visible.size()},
                      {"total", view.viewables},
                      {"brushes", count_of(view, NodeKind::brush)},
                      {"patches", count_of(view, NodeKind::patch)},
                      {"meshes", count_of(view, NodeKind::mesh)},
                      {"entities", count_of(view, NodeKind::entity)},
                      {"triangles", view.triangles},
                      {"tested", view.work.viewables_tested},
                      {"cells_tested", view.work.cells_tested}}}};
  base::Json& visible = fields["visible"] = base::Json::array();
  for (const Node node : view.visible) visible.push_back(node_json(node));
  return fields;
}

std::string view_text(const View& view, const Map& map) {
  const std::size_t meshes = count_of(view, NodeKind::mesh);
  std::string text = fmt::format(
      "{}\n  camera   eye ({}), angles ({}), fov {:.4g}\n  culling  {}\n"
      "  visible  {} of {}: {} brushes, {} patches, {}{} entities without primitives; {} triangles\n"
      "  tested   {} {} and {} boxes\n",
      base::escape_for_terminal(map.path()), math::format_position(view.camera.position),
      math::format_position(angles_of(view.camera)), view.camera.fov, culling_text(view), view.visible.size(),
      view.viewables, count_of(view, NodeKind::brush), count_of(view, NodeKind::patch),
      meshes > 0 ? fmt::format("{} meshes, ", meshes) : "", count_of(view, NodeKind::entity), view.triangles,
      view.work.cells_tested, view.areas.empty() ? "octree cells" : "areas", view.work.viewables_tested);

  std::vector<Row> rows{{"entity", "name", "class", "primitives"}};
  for (auto first = view.visible.begin(); first != view.visible.end();) {
    const Entity entity = *scene::entity_of(*first);
    const auto end =
        std::find_if(first, view.visible.end(), [&](Node node) { return scene::entity_of(node) != entity; });
    rows.push_back({std::to_string(entity.index()), std::string(entity.name()), std::string(entity.classname()),
                    *first == entity ? "" : number_ranges({first, end})});
    first = end;
  }
  return rows.size() > 1 ? text + '\n' + format_table(rows) : text;
}

std::string view_csv(const View& view, const Map& map) {
  std::string text;
  for (const Node node : view.visible) text += format_csv_row(joined({map.path()}, node_row(node)));
  return text;
}

}  // namespace d3map::tools
