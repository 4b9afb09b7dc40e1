#include "report/change_data.hpp"

#include "geometry/surfaces.hpp"
#include "geometry/texture_projection.hpp"
#include "report/page_json.hpp"
#include "scene/placement.hpp"

namespace d3map::report {
namespace {

constexpr std::size_t most_change_lines = 3000, most_change_polygons = 12000, most_triangles_of_a_patch = 300;

/// Gives what a node looks like: `polygons` of brushes, `triangles` of patches, and else a `bounds` or an `origin`.
class ChangeShaper {
 public:
  Json shape_of(Node node) {
    const std::optional<Entity> entity = node.as<Entity>();
    Json json = Json::object();
    if (!entity) {
      add(*node.as<Primitive>(), json);
    } else if (entity->child_count() == 0) {
      if (entity->find("origin")) json["origin"] = to_json(scene::origin_of(*entity));
    } else if (!scene::is_worldspawn(*entity)) {
      for (const Primitive primitive : entity->primitives()) add(primitive, json);
    }
    if (!unshaped_.empty()) json["bounds"] = to_json(std::exchange(unshaped_, {}));
    return json;
  }

 private:
  void add(Primitive primitive, Json& json) {
    const Transform to_world = primitive.entity().placement();
    const auto add_polygon = [&](const char* list, std::vector<Vec3> points) {
      for (Vec3& point : points) point = to_world(point);
      json[list].push_back(points_json(points));
      ++polygons_;
    };
    const auto add_box = [&] { unshaped_.add(geometry::primitive_bounds(primitive, to_world, shaper_)); };
    if (polygons_ >= most_change_polygons) return add_box();
    if (const std::optional<Brush> brush = primitive.as<Brush>()) {
      const geometry::BrushShape& shape = shaper_.shape(*brush);
      for (const geometry::Side& side : shape.sides)
        if (side.vertex_count > 0) add_polygon("polygons", {shape.polygon(side).begin(), shape.polygon(side).end()});
      return;
    }
    const auto any_size = [](std::string_view) { return geometry::fallback_image_size; };
    geometry::for_each_surface(primitive, any_size, [&](const Surface& surface, std::size_t /*part*/) {
      if (surface.indices.size() > 3 * most_triangles_of_a_patch) return add_box();
      for (auto corner = surface.indices.begin(); corner != surface.indices.end(); corner += 3)
        add_polygon("triangles", {surface.vertices[corner[0]].position, surface.vertices[corner[1]].position,
                                  surface.vertices[corner[2]].position});
    });
  }

  geometry::BrushShaper shaper_;
  std::size_t polygons_ = 0;
  Box unshaped_;
};

Json change_line_json(const diff::SummaryLine& line, const std::string& heading, ChangeShaper& shaper) {
  using enum diff::ChangeKind;
  Json nodes = Json::array();
  Box bounds;
  for (const diff::Change* change : line.changes) {
    Json& node = nodes.emplace_back(Json::object());
    bounds.add(change->bounds);
    if (change->after) node["after"] = shaper.shape_of(*change->after);
    if (change->after && change->after->kind() == NodeKind::entity) node["entity"] = change->after->index();
    if (change->before && (line.kind == removed || line.kind == moved || line.kind == reshaped))
      node["before"] = shaper.shape_of(*change->before);
  }
  return {{"section", heading},       {"verb", diff::verb(line.kind)}, {"subject", line.subject},
          {"details", line.details},  {"location", line.location},     {"bounds", to_json(bounds)},
          {"nodes", std::move(nodes)}};
}

}  // namespace

Json changes_json(const Comparison& comparison) {
  Json lines = Json::array();
  ChangeShaper shaper;
  std::size_t count = 0;
  for (const diff::Section& section : comparison.summary.sections)
    for (const diff::SummaryLine& line : section.lines)
      if (++count <= most_change_lines) lines.push_back(change_line_json(line, section.heading, shaper));
  return {{"against", comparison.against},
          {"totals", comparison.summary.totals},
          {"omitted", count - lines.size()},
          {"lines", std::move(lines)}};
}

}  // namespace d3map::report
