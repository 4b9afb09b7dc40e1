#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <nlohmann/json.hpp>

#include "base/json.hpp"
#include "base/numbers.hpp"
#include "base/parallel.hpp"
#include "base/vector_text.hpp"
#include "common/node_fields.hpp"
#include "d3cull/budgets.hpp"
#include "d3cull/explanation_text.hpp"
#include "d3cull/fields.hpp"
#include "d3cull/reports.hpp"
#include "report/pictures.hpp"
#include "spatial/scene_state.hpp"

namespace d3map::tools {
namespace {

/// What one camera sees.
struct View : measure::CostedView {
  /// In file order.
  std::vector<Node> visible;
  std::size_t viewables = 0;
  /// Of all that is visible, drawn or not.
  std::size_t triangles = 0;
  std::string_view doors;
  std::optional<measure::ViewExplanation> explanation;
};

std::size_t count_triangles(const Scene& scene, std::span<const Viewable* const> viewables) {
  const spatial::Appearance& appearance = spatial::Access::state(scene).appearance();
  std::atomic<std::size_t> total = 0;
  base::parallel_ranges(viewables.size(), 256, [&](std::size_t begin, std::size_t end) {
    std::size_t sum = 0;
    const Viewable::MeshVisitor count = [&](const Surface& surface, const Transform&) {
      sum += surface.indices.size() / 3;
    };
    for (const Viewable* viewable : viewables.subspan(begin, end - begin)) {
      const std::optional<Entity> entity = viewable->node().as<Entity>();
      const std::size_t of_model = entity ? appearance.triangle_count(*entity) : 0;
      sum += of_model;
      if (of_model == 0) viewable->meshes(count);
    }
    total += sum;
  });
  return total;
}

View look(Stage& stage, const Camera& camera) {
  View view{.doors = stage.options().doors};
  std::vector<const Viewable*> listed;
  static_cast<measure::CostedView&>(view) = stage.coster().look(camera, [&](const Viewable& viewable) {
    if (!stage.lists(viewable.node())) return;
    listed.push_back(&viewable);
    view.visible.push_back(viewable.node());
  });
  view.explanation = stage.explain(camera);
  view.triangles = count_triangles(stage.scene(), listed);
  stage.scene().visit([&](const Viewable&) { ++view.viewables; });
  // Nodes that were read from a file are numbered in its order.
  std::ranges::sort(view.visible, {}, &Node::id);
  return view;
}

std::size_t count_of(const View& view, NodeKind kind) {
  return static_cast<std::size_t>(std::ranges::count(view.visible, kind, &Node::kind));
}

std::string culling_text(const View& view) {
  const world::PortalView& flow = view.flow;
  if (flow.fallback != world::Fallback::none) return fmt::format("frustum alone, as {}", describe(flow.fallback));
  if (flow.areas.empty()) return "frustum";
  return fmt::format("portals, doors {}; from area {}, areas in view: {}", view.doors, flow.areas.front(),
                     flow.areas.size());
}

base::Json culling_json(const View& view) {
  if (!view.flow.areas.empty()) return {{"kind", "portals"}, {"doors", view.doors}, {"areas", view.flow.areas}};
  base::Json fields{{"kind", "frustum"}};
  if (view.flow.fallback != world::Fallback::none) fields["reason"] = describe(view.flow.fallback);
  return fields;
}

base::Json as_json(const View& view, const Verdicts& verdicts, const CullOptions& options) {
  const Camera& camera = view.camera;
  base::Json fields{{"camera",
                     {{"eye", base::to_json(camera.position)},
                      {"angles", base::to_json(angles_of(camera))},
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
                      {"tested", view.flow.work.viewables_tested},
                      {"cells_tested", view.flow.work.cells_tested}}},
                    {"cost", cost_json(view.cost)},
                    {"budgets", verdicts.json()}};
  if (view.explanation) fields["explanation"] = explanation_json(*view.explanation, options.rows(all_rows));
  base::Json& visible = fields["visible"] = base::Json::array();
  for (const Node node : view.visible) visible.push_back(node_json(node));
  return fields;
}

std::string as_text(const View& view, const Verdicts& verdicts, const CullOptions& options) {
  const std::size_t meshes = count_of(view, NodeKind::mesh);
  return fmt::format(
             "  camera   eye ({}), angles ({}), fov {:.4g}\n  culling  {}\n"
             "  visible  {} of {}: {} brushes, {} patches, {}{} entities without primitives; {} triangles\n"
             "  drawn    {} triangles in about {} batches, with {} lights\n"
             "  tested   {} {} and {} boxes\n",
             base::format_position(view.camera.position), base::format_position(angles_of(view.camera)),
             view.camera.fov, culling_text(view), view.visible.size(), view.viewables, count_of(view, NodeKind::brush),
             count_of(view, NodeKind::patch), meshes > 0 ? fmt::format("{} meshes, ", meshes) : "",
             count_of(view, NodeKind::entity), view.triangles, view.cost.triangles, view.cost.batches, view.cost.lights,
             view.flow.work.cells_tested, view.flow.areas.empty() ? "octree cells" : "areas",
             view.flow.work.viewables_tested) +
         verdicts.text() +
         (view.explanation ? explanation_text(*view.explanation, view.cost, options.rows(explanation_rows))
                           : entity_table(view.visible));
}

std::string as_csv(const View& view, const Map& map) {
  std::string text;
  for (const Node node : view.visible) text += format_csv_row(joined({map.path()}, node_row(node)));
  return text;
}

Status write_svg(const Stage& stage, const View& view, const std::string& path) {
  Result<base::OutputFile> file = stage.workspace().open_output(path);
  if (!file) return file.error();

  file->write(report::culling_svg(stage.level(), view.camera, view.visible));
  return file->commit();
}

}  // namespace

Result<MapReport> view_report(Stage& stage) {
  const Result<Camera> camera = stage.options().camera.camera(stage.map(), stage.scene());
  if (!camera) return camera.error();
  const View view = look(stage, *camera);
  if (const Status whole = stage.status(); !whole) return whole.error();
  if (view.flow.fallback != world::Fallback::none)
    stage.note("culled by the frustum alone, as " + std::string(describe(view.flow.fallback)));
  if (const std::optional<std::string>& svg = stage.options().svg)
    if (const Status written = write_svg(stage, view, *svg); !written) return written.error();
  const Verdicts verdicts(stage, std::vector<measure::CostedView>{view});
  if (!verdicts.empty() || view.explanation) stage.note_what_is_unknown();
  if (view.explanation && !stage.options().portals && stage.level().world().sealed())
    stage.note(
        "walls hide nothing here; add --portals for what the game draws, and for the part that each portal plays");
  return verdicts.judge(stage.report([&] { return as_json(view, verdicts, stage.options()); },
                                     [&] { return as_csv(view, stage.map()); },
                                     [&] { return as_text(view, verdicts, stage.options()); }));
}

}  // namespace d3map::tools
