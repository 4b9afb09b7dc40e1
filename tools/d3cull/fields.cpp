#include "d3cull/fields.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/json.hpp"
#include "common/node_fields.hpp"
#include "scene/numbering.hpp"
#include "spatial/viewpoint.hpp"

namespace d3map::tools {
namespace {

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

}  // namespace

Vec3 angles_of(const Camera& camera) {
  const Angles angles = camera.angles();
  return {angles.pitch, angles.yaw, angles.roll};
}

std::string setviewpos_of(const Camera& camera, Profile profile) {
  return spatial::setviewpos_command({camera.position, camera.angles()}, profile);
}

Row vector_cells(const Vec3& vector) { return {number_cell(vector.x), number_cell(vector.y), number_cell(vector.z)}; }

base::Json cost_json(const measure::ViewCost& cost) {
  return {{"triangles", cost.triangles}, {"batches", cost.batches}, {"lights", cost.lights}};
}

Row cost_cells(const measure::ViewCost& cost) {
  return {std::to_string(cost.triangles), std::to_string(cost.batches), std::to_string(cost.lights)};
}

base::Json view_json(const measure::CostedView& view, Profile profile) {
  base::Json fields{{"eye", base::to_json(view.camera.position)},
                    {"angles", base::to_json(angles_of(view.camera))},
                    {"area", view.area ? base::Json(*view.area) : base::Json()}};
  fields.update(cost_json(view.cost));
  fields["setviewpos"] = setviewpos_of(view.camera, profile);
  return fields;
}

Row view_csv_cells(const measure::CostedView& view, Profile profile) {
  Row row = joined(vector_cells(view.camera.position), vector_cells(angles_of(view.camera)));
  row.push_back(area_cell(view.area));
  return joined(joined(row, cost_cells(view.cost)), {setviewpos_of(view.camera, profile)});
}

std::string area_cell(const std::optional<world::AreaId>& area) { return area ? std::to_string(*area) : ""; }

std::string entity_table(std::span<const Node> nodes) {
  std::vector<Row> rows{{"entity", "name", "class", "primitives"}};
  for (auto first = nodes.begin(); first != nodes.end();) {
    const Entity entity = *scene::entity_of(*first);
    const auto end = std::find_if(first, nodes.end(), [&](Node node) { return scene::entity_of(node) != entity; });
    rows.push_back({std::to_string(entity.index()), std::string(entity.name()), std::string(entity.classname()),
                    *first == entity ? "" : number_ranges({first, end})});
    first = end;
  }
  return nodes.empty() ? "" : '\n' + format_table(rows);
}

}  // namespace d3map::tools
