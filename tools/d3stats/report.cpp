#include "d3stats/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "base/escape.hpp"
#include "base/json.hpp"
#include "base/numbers.hpp"
#include "base/vector_text.hpp"
#include "common/node_fields.hpp"

namespace d3map::tools {
namespace {

using std::to_string;

std::span<const Statistics::EntitySize> largest(const Statistics& statistics, std::size_t top) {
  return std::span(statistics.entities_by_size).first(std::min(top, statistics.entities_by_size.size()));
}

/// The `top` entries with the greatest weight as a table, and a line on the rest.
template <typename Entries, typename Weight, typename Cells>
std::string ranking(const Entries& entries, std::size_t top, const Row& headings, Weight weight, Cells cells) {
  if (entries.empty()) return {};
  std::vector<std::pair<std::string_view, typename Entries::mapped_type>> ranked(entries.begin(), entries.end());
  std::stable_sort(ranked.begin(), ranked.end(),
                   [&](const auto& a, const auto& b) { return weight(a.second) > weight(b.second); });
  std::vector<Row> rows{headings};
  for (std::size_t i = 0; i < std::min(top, ranked.size()); ++i)
    rows.push_back(joined({std::string(ranked[i].first)}, cells(ranked[i].second)));
  return '\n' + format_table(rows) + (ranked.size() > top ? fmt::format("  and {} more\n", ranked.size() - top) : "");
}

}  // namespace

base::Json statistics_json(const Statistics& statistics, Profile profile, std::size_t top) {
  base::Json classnames = base::Json::object(), materials = base::Json::object(), entities = base::Json::array();
  // A name in Windows-1252 and the same in UTF-8 are one key in JSON.
  std::map<std::string, std::size_t> counts;
  std::map<std::string, Statistics::MaterialUse> uses;
  for (const auto& [name, count] : statistics.classnames) counts[base::to_valid_utf8(name)] += count;
  for (const auto& [name, use] : statistics.materials) uses[base::to_valid_utf8(name)] += use;
  for (const auto& [name, count] : counts) base::add_member(classnames, name, count);
  for (const auto& [name, use] : uses)
    base::add_member(materials, name,
                     {{"faces", use.faces}, {"patches", use.patches}, {"area", base::rounded(use.area, 2)}});
  for (const auto& [entity, name, classname, primitives, triangles] : largest(statistics, top)) {
    entities.push_back({{"entity", entity},
                        {"name", text_or_null(name)},
                        {"classname", classname},
                        {"primitives", primitives},
                        {"triangles", triangles}});
  }
  const Statistics::Triangles& triangles = statistics.triangles;
  const Statistics::Lights& lights = statistics.lights;
  return {{"profile", d3map::to_string(profile)},
          {"entities", statistics.entities},
          {"brushes", statistics.brushes},
          {"patches", statistics.patches},
          {"meshes", statistics.meshes},
          {"faces", statistics.faces},
          {"nodes", statistics.nodes},
          {"levels", statistics.levels},
          {"bounds", base::to_json(statistics.bounds)},
          {"geometry_crc", statistics.geometry_crc},
          {"triangles",
           {{"total", triangles.total()},
            {"brushes", triangles.brushes},
            {"patches", triangles.patches},
            {"meshes", triangles.meshes},
            {"models", triangles.models}}},
          {"lights",
           {{"total", lights.point + lights.projected},
            {"point", lights.point},
            {"projected", lights.projected},
            {"casting_shadows", lights.casting_shadows}}},
          {"light_sources", statistics.light_sources},
          {"doors", statistics.doors},
          {"largest_entities", std::move(entities)},
          {"classnames", std::move(classnames)},
          {"materials", std::move(materials)}};
}

std::string statistics_text(const Statistics& statistics, const Map& map, std::size_t top) {
  const Statistics::Triangles& triangles = statistics.triangles;
  const Statistics::Lights& lights = statistics.lights;
  std::string text = fmt::format("{} ({})\n", base::escape_for_terminal(map.path()), d3map::to_string(map.profile()));
  const auto line = [&](std::string_view label, const std::string& value) {
    text += fmt::format("  {:<11}{}\n", label, value);
  };
  line("entities", to_string(statistics.entities));
  line("brushes", fmt::format("{} with {} faces", statistics.brushes, statistics.faces));
  line("patches", to_string(statistics.patches));
  if (statistics.meshes > 0) line("meshes", to_string(statistics.meshes));
  line("graph", fmt::format("{} nodes on {} levels", statistics.nodes, statistics.levels));
  line("triangles", fmt::format("{}: {} of brushes, {} of patches, {} of models and meshes", triangles.total(),
                                triangles.brushes, triangles.patches, triangles.models + triangles.meshes));
  line("doors", to_string(statistics.doors));
  line("lights", fmt::format("{}, of which {} of the class light: {} point, {} projected; {} with shadows",
                             statistics.light_sources, lights.point + lights.projected, lights.point, lights.projected,
                             lights.casting_shadows));
  line("bounds", statistics.bounds.empty() ? "none"
                                           : fmt::format("({}) to ({})", base::format_position(statistics.bounds.min),
                                                         base::format_position(statistics.bounds.max)));
  line("CRC", to_string(statistics.geometry_crc));

  text += ranking(
      statistics.classnames, top, {"class", "entities"}, [](std::size_t count) { return count; },
      [](std::size_t count) { return Row{to_string(count)}; });
  text += ranking(
      statistics.materials, top, {"material", "faces", "patches", "area"},
      [](const Statistics::MaterialUse& use) { return use.area; },
      [](const Statistics::MaterialUse& use) {
        return Row{to_string(use.faces), to_string(use.patches), fmt::format("{:.0f}", use.area)};
      });
  std::vector<Row> rows{{"entity", "name", "class", "primitives", "triangles"}};
  for (const auto& [entity, name, classname, primitives, count] : largest(statistics, top))
    rows.push_back({to_string(entity), name, classname, to_string(primitives), to_string(count)});
  return rows.size() > 1 ? text + '\n' + format_table(rows) : text;
}

std::string statistics_csv_header() {
  return "path,entities,brushes,patches,meshes,faces,nodes,levels,triangles,lights,materials,geometry_crc,"
         "min_x,min_y,min_z,max_x,max_y,max_z,light_sources,doors";
}

std::string statistics_csv(const Statistics& statistics, const Map& map) {
  Row row{map.path()};
  for (const std::size_t count : {statistics.entities, statistics.brushes, statistics.patches, statistics.meshes,
                                  statistics.faces, statistics.nodes, statistics.levels, statistics.triangles.total(),
                                  statistics.lights.point + statistics.lights.projected, statistics.materials.size(),
                                  std::size_t{statistics.geometry_crc}})
    row.push_back(to_string(count));
  return format_csv_row(joined(joined(row, box_cells(statistics.bounds)),
                               {to_string(statistics.light_sources), to_string(statistics.doors)}));
}

}  // namespace d3map::tools
