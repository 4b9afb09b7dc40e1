#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "common/node_fields.hpp"
#include "d3stats/report.hpp"

namespace d3map::tools {
namespace {

using base::Json;
using std::to_string;

std::string verdict_text(const WorldReport& world) {
  if (world.verdict == Verdict::too_complex) return "too complex to tell whether it is sealed";
  if (world.verdict == Verdict::empty_world) return "not sealed: the world has no brushes";
  if (world.verdict == Verdict::no_entity_inside) return "not sealed: no entity is in open space";
  if (world.verdict == Verdict::leaks)
    return world.has_meshes ? "leaks, unless its meshes seal it" : "leaks; d3lint says where";
  const std::size_t failed = world.failed_visportals;
  return fmt::format("sealed; areas: {}, portals: {}{}", world.areas.size(), world.portals.size(),
                     failed > 0 ? fmt::format(", visportals that fail: {} (d3lint says why)", failed) : "");
}

}  // namespace

Json world_json(const WorldReport& world) {
  Json portals = Json::array(), details = Json::array();
  for (const WorldReport::Portal& portal : world.portals)
    portals.push_back({{"entity", portal.entity},
                       {"primitive", portal.primitive},
                       {"position", base::to_json(portal.position)},
                       {"areas", portal.areas},
                       {"door", number_or_null(portal.door)}});
  for (const WorldReport::Area& area : world.areas)
    details.push_back({{"area", details.size()},
                       {"bounds", base::to_json(area.bounds)},
                       {"location", text_or_null(area.location)},
                       {"portals", area.portals},
                       {"entities", area.entities},
                       {"lights", area.lights},
                       {"light_sources", area.light_sources},
                       {"triangles", area.triangles}});
  const bool sealed = world.verdict == Verdict::sealed;
  const auto if_sealed = [&](Json value) { return sealed ? std::move(value) : Json(); };
  return {{"sealed", world.verdict == Verdict::too_complex ? Json() : Json(sealed)},
          {"verdict", d3map::to_string(world.verdict)},
          {"assumed_opaque_materials", world.assumed_materials},
          {"areas", if_sealed(world.areas.size())},
          {"portals", if_sealed(std::move(portals))},
          {"failed_visportals", if_sealed(world.failed_visportals)},
          {"area_details", if_sealed(std::move(details))}};
}

std::string world_text(const WorldReport& world) {
  std::string text = fmt::format("\n  {:<11}{}\n", "world", verdict_text(world));
  if (world.assumed_materials > 0)
    text += fmt::format("  {:<11}undeclared materials taken for opaque: {}; give --game or --catalog to be sure\n", "",
                        world.assumed_materials);
  std::vector<Row> rows{{"area", "location", "portals", "entities", "lights", "triangles", "from", "to"}};
  for (const WorldReport::Area& area : world.areas) {
    const auto corner = [&](const Vec3& point) { return area.bounds.empty() ? "" : base::format_position(point); };
    rows.push_back({to_string(rows.size() - 1), area.location, to_string(area.portals), to_string(area.entities),
                    to_string(area.light_sources), to_string(area.triangles), corner(area.bounds.min),
                    corner(area.bounds.max)});
  }
  return world.areas.empty() ? text : text + '\n' + format_table(rows);
}

std::string world_csv_header() {
  return "path,verdict,area,location,portals,entities,lights,triangles,min_x,min_y,min_z,max_x,max_y,max_z,light_"
         "sources";
}

std::string world_csv(const WorldReport& world, const Map& map) {
  const Row start{map.path(), std::string(d3map::to_string(world.verdict))};
  if (world.areas.empty()) return format_csv_row(joined(start, Row(13)));
  std::string text;
  for (std::size_t number = 0; const WorldReport::Area& area : world.areas) {
    const Row counts{to_string(number++),      area.location,          to_string(area.portals),
                     to_string(area.entities), to_string(area.lights), to_string(area.triangles)};
    text +=
        format_csv_row(joined(joined(joined(start, counts), box_cells(area.bounds)), {to_string(area.light_sources)}));
  }
  return text;
}

}  // namespace d3map::tools
