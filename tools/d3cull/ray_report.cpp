#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/escape.hpp"
#include "base/json.hpp"
#include "base/numbers.hpp"
#include "base/vector_text.hpp"
#include "common/node_fields.hpp"
#include "d3cull/fields.hpp"
#include "d3cull/reports.hpp"
#include "scene/numbering.hpp"
#include "scene/typed_text.hpp"

namespace d3map::tools {
namespace {

base::Json as_json(const Ray& ray, const std::optional<Hit>& hit) {
  base::Json fields{
      {"ray",
       {{"origin", base::to_json(ray.origin)}, {"direction", base::to_json(ray.direction)}, {"length", ray.length}}},
      {"hit", hit ? node_json(hit->node) : base::Json()}};
  if (hit)
    fields["hit"].update({{"face", hit->face},
                          {"material", hit->material},
                          {"distance", base::rounded(hit->distance)},
                          {"point", base::to_json(hit->point)},
                          {"normal", base::to_json(hit->normal)}});
  return fields;
}

std::string as_csv(const Hit& hit, const Map& map) {
  const Row face{std::to_string(hit.face), std::string(hit.material), number_cell(hit.distance)};
  return format_csv_row(joined(joined(joined({map.path()}, node_row(hit.node)), face),
                               joined(vector_cells(hit.point), vector_cells(hit.normal))));
}

std::string as_text(const Ray& ray, const std::optional<Hit>& hit) {
  const std::string start = fmt::format("  ray       from ({}) along ({})\n", base::format_position(ray.origin),
                                        base::format_position(ray.direction, 3));
  if (!hit) return start + "  hit       nothing\n";
  const Entity entity = *scene::entity_of(hit->node);
  const std::string part =
      hit->node == entity ? fmt::format("surface {}", hit->face)
      : hit->node.kind() == NodeKind::patch
          ? fmt::format("patch {}", hit->node.index())
          : fmt::format("{} {}, face {}", to_string(hit->node.kind()), hit->node.index(), hit->face);
  return start +
         fmt::format(
             "  hit       entity {} ({}), {}, on line {}\n  material  {}\n  distance  {}, at ({}), facing ({})\n",
             entity.index(), base::escape_for_terminal(entity.name().empty() ? entity.classname() : entity.name()),
             part, hit->node.location().line, base::escape_for_terminal(hit->material), number_cell(hit->distance),
             base::format_position(hit->point), base::format_position(hit->normal, 3));
}

}  // namespace

Result<MapReport> ray_report(Stage& stage) {
  const CameraOptions& options = stage.options().camera;
  const Result<Camera> camera = options.camera(stage.map(), stage.scene());
  if (!camera) return camera.error();
  // The camera's quaternion would tilt an axial ray by a hair, and so make it miss an edge that it runs along.
  const Ray ray{camera->position, glm::round(camera->axes()[0] * 1e12) / 1e12, camera->far_distance};
  const std::optional<Entity> source = options.from ? scene::entity_typed(stage.map(), *options.from) : std::nullopt;
  const std::optional<Hit> hit = stage.scene().cast(
      ray, [&](const Hit& each) { return scene::entity_of(each.node) != source && stage.lists(each); });
  return stage.report([&] { return as_json(ray, hit); },
                      [&] { return hit ? as_csv(*hit, stage.map()) : std::string(); },
                      [&] { return as_text(ray, hit); });
}

}  // namespace d3map::tools
