#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/escape.hpp"
#include "base/vector_text.hpp"
#include "common/node_fields.hpp"
#include "d3cull/fields.hpp"
#include "d3cull/light_fields.hpp"
#include "d3cull/reports.hpp"

namespace d3map::tools {
namespace {

/// One for each light of the entity.
using Reaches = std::vector<measure::LightReach>;

Error why_no_light(const Map& map, const spatial::Lights& found, Entity entity) {
  const char* reason = std::ranges::count(found.shapeless, entity) > 0 ? " is a light whose keys enclose no volume"
                       : std::ranges::count(found.unknown, entity) > 0
                           ? " may give light, but only game data can tell how far: give --game or --catalog"
                           : " is not a light";
  return {base::in_quotes(entity.name()) + reason, map.path(), entity.location().line, entity.location().column};
}

base::Json as_json(const Reaches& reaches) {
  base::Json lights = base::Json::array();
  for (const measure::LightReach& reach : reaches) {
    base::Json fields = light_json(reach.cost);
    base::Json& touched = fields["touched"] = base::Json::array();
    for (const measure::Touched& each : reach.touched) {
      touched.push_back(node_json(each.node));
      base::add_member(touched.back(), "lit_faces", each.faces);
      base::add_member(touched.back(), "lit_triangles", each.triangles);
    }
    lights.push_back(std::move(fields));
  }
  return {{"lights", std::move(lights)}};
}

std::string as_csv(const Reaches& reaches, const Map& map) {
  std::string text;
  for (const measure::LightReach& reach : reaches) {
    for (const measure::Touched& each : reach.touched) {
      std::string faces;
      for (const std::size_t face : each.faces) faces += (faces.empty() ? "" : " ") + std::to_string(face);
      text +=
          format_csv_row(joined(joined({map.path()}, node_row(each.node)),
                                {std::string(reach.cost.light->attachment), faces, std::to_string(each.triangles)}));
    }
  }
  return text;
}

std::string as_text(const measure::LightReach& reach) {
  const spatial::Light& light = *reach.cost.light;
  std::vector<Node> lit, unlit;
  for (const measure::Touched& each : reach.touched) (each.faces.empty() ? unlit : lit).push_back(each.node);
  std::string text = fmt::format(
      "  light    {}\n  volume   ({}) to ({})\n  cost     {}: {} triangles on {} surfaces, and {} again for shadows\n",
      base::escape_for_terminal(light_name(light) + ": " + light_traits(light)),
      base::format_position(light.volume.bounds.min), base::format_position(light.volume.bounds.max), reach.cost.cost(),
      reach.cost.triangles, reach.cost.surfaces, reach.cost.shadow_triangles);
  if (!lit.empty()) text += "\n  lit" + entity_table(lit);
  if (!unlit.empty()) text += "\n  in its volume, but not lit" + entity_table(unlit);
  return text;
}

}  // namespace

Result<MapReport> light_report(Stage& stage) {
  const Result<Entity> entity = named_entity(stage.map(), *stage.options().light);
  if (!entity) return entity.error();
  const measure::Lighting& lighting = stage.coster().lighting();
  Reaches reaches;
  for (measure::LightIndex index = 0; index < lighting.lights().size(); ++index) {
    if (lighting.lights()[index].entity != *entity) continue;
    reaches.push_back(measure::reach_of(lighting, index));
    std::erase_if(reaches.back().touched,
                  [&](const measure::Touched& each) { return each.node == *entity && each.faces.empty(); });
    std::erase_if(reaches.back().touched, [&](const measure::Touched& each) { return !stage.lists(each.node); });
  }
  if (reaches.empty()) return why_no_light(stage.map(), lighting.found(), *entity);
  const auto text = [&] {
    std::string all;
    for (const measure::LightReach& reach : reaches) all += (all.empty() ? "" : "\n") + as_text(reach);
    return all;
  };
  return stage.report([&] { return as_json(reaches); }, [&] { return as_csv(reaches, stage.map()); }, text);
}

}  // namespace d3map::tools
