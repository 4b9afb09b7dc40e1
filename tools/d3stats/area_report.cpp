#include "d3stats/area_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "common/node_fields.hpp"
#include "math/json.hpp"
#include "math/vector_text.hpp"
#include "world/doors.hpp"

namespace d3map::tools {
namespace {

using base::Json;
using std::to_string;
using world::Verdict;

Json brush_json(Brush brush, const geometry::Polygon& polygon) {
  return {{"entity", brush.entity().index()},
          {"primitive", brush.index()},
          {"position", math::to_json(geometry::center(polygon))}};
}

std::size_t failed_visportals(const world::World& world) {
  return static_cast<std::size_t>(std::ranges::count_if(
      world.visportals(), [](const world::Visportal& each) { return each.state != world::VisportalState::working; }));
}

}  // namespace

AreaReport::AreaReport(const world::World& world, const Scene& scene)
    : world_(world),
      areas_(world::describe_areas(world, scene)),
      doors_(world::portal_doors(world, scene)),
      portal_counts_(areas_.size()) {
  for (const world::Portal& portal : world.portals()) {
    ++portal_counts_[portal.front];
    ++portal_counts_[portal.back];
  }
}

Json AreaReport::json() const {
  Json fields{{"sealed", world_.verdict() == Verdict::too_complex ? Json() : Json(world_.sealed())},
              {"verdict", world::to_string(world_.verdict())},
              {"assumed_opaque_materials", world_.assumed_materials()},
              {"areas", nullptr},
              {"portals", nullptr},
              {"failed_visportals", nullptr},
              {"area_details", nullptr}};
  if (!world_.sealed()) return fields;

  Json portals = Json::array(), details = Json::array();
  for (std::size_t number = 0; number < doors_.size(); ++number) {
    const world::Portal& portal = world_.portals()[number];
    Json& entry = portals.emplace_back(brush_json(portal.brush, portal.polygon));
    entry["areas"] = {portal.front, portal.back};
    entry["door"] = doors_[number] ? Json(doors_[number]->index()) : Json();
  }
  for (std::size_t number = 0; number < areas_.size(); ++number) {
    const world::Area& area = areas_[number];
    details.push_back({{"area", number},
                       {"bounds", math::to_json(area.bounds)},
                       {"location", area.location.empty() ? Json() : Json(area.location)},
                       {"portals", portal_counts_[number]},
                       {"entities", area.entities.size()},
                       {"lights", area.lights},
                       {"triangles", area.triangles}});
  }
  fields["areas"] = areas_.size();
  fields["portals"] = std::move(portals);
  fields["failed_visportals"] = failed_visportals(world_);
  fields["area_details"] = std::move(details);
  return fields;
}

std::string AreaReport::verdict_text() const {
  if (world_.verdict() == Verdict::too_complex) return "too complex to tell whether it is sealed";
  if (world_.verdict() == Verdict::no_entity_inside) return "not sealed: no entity is in open space";
  if (!world_.sealed() && world_.has_meshes()) return "leaks, unless its meshes seal it";
  if (!world_.sealed()) return "leaks; d3lint says where";
  const std::size_t failed = failed_visportals(world_);
  return fmt::format("sealed; areas: {}, portals: {}{}", areas_.size(), doors_.size(),
                     failed > 0 ? fmt::format(", visportals that fail: {} (d3lint says why)", failed) : "");
}

std::string AreaReport::text() const {
  std::string text = fmt::format("\n  {:<11}{}\n", "world", verdict_text());
  if (const std::size_t assumed = world_.assumed_materials(); assumed > 0)
    text += fmt::format("  {:<11}undeclared materials taken for opaque: {}; give --game or --catalog to be sure\n", "",
                        assumed);
  std::vector<Row> rows{{"area", "location", "portals", "entities", "lights", "triangles", "from", "to"}};
  for (const world::Area& area : areas_) {
    const std::size_t number = rows.size() - 1;
    const auto corner = [&](const Vec3& point) { return area.bounds.empty() ? "" : math::format_position(point); };
    rows.push_back({to_string(number), std::string(area.location), to_string(portal_counts_[number]),
                    to_string(area.entities.size()), to_string(area.lights), to_string(area.triangles),
                    corner(area.bounds.min), corner(area.bounds.max)});
  }
  return areas_.empty() ? text : text + '\n' + format_table(rows);
}

std::string AreaReport::csv_header() {
  return "path,verdict,area,location,portals,entities,lights,triangles,min_x,min_y,min_z,max_x,max_y,max_z";
}

std::string AreaReport::csv() const {
  const Row start{world_.map().path(), std::string(world::to_string(world_.verdict()))};
  if (areas_.empty()) return format_csv_row(joined(start, Row(12)));
  std::string text;
  for (std::size_t number = 0; number < areas_.size(); ++number) {
    const world::Area& area = areas_[number];
    Row row = joined(start, {to_string(number), std::string(area.location), to_string(portal_counts_[number]),
                             to_string(area.entities.size()), to_string(area.lights), to_string(area.triangles)});
    const Box box = math::rounded_outward(area.bounds);
    for (const Vec3& corner : {box.min, box.max})
      for (int axis = 0; axis < 3; ++axis) row.push_back(box.empty() ? "" : number_cell(corner[axis]));
    text += format_csv_row(row);
  }
  return text;
}

}  // namespace d3map::tools
