#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/json.hpp"
#include "base/vector_text.hpp"
#include "common/node_fields.hpp"
#include "d3cull/budgets.hpp"
#include "d3cull/fields.hpp"
#include "d3cull/light_fields.hpp"
#include "d3cull/reports.hpp"

namespace d3map::tools {
namespace {

using assets::LightKind;

class LightsWriter {
 public:
  LightsWriter(const Stage& stage, const measure::Lighting& lighting, const measure::LightRanking& ranking,
               const Verdicts& verdicts)
      : stage_(stage), lighting_(lighting), ranking_(ranking), verdicts_(verdicts), limit_(surface_light_limit(stage)) {
    // Programs get every light, and every surface that has too many.
    const bool for_people = stage.options().common.format == "text";
    const std::size_t lit = ranking.surfaces_above(0), over = ranking.surfaces_above(limit_);
    lights_ =
        std::span(ranking.lights)
            .first(std::min(ranking.lights.size(), stage.options().rows(for_people ? 10 : ranking.lights.size())));
    surfaces_ = std::span(ranking.surfaces)
                    .first(std::min(lit, stage.options().rows(std::max<std::size_t>(10, for_people ? 0 : over))));
  }

  base::Json json() const {
    base::Json lights = base::Json::array(), surfaces = base::Json::array(), skipped = base::Json::array();
    for (const measure::LightCost& cost : lights_) lights.push_back(light_json(cost));
    for (const measure::Overlapped& each : surfaces_) surfaces.push_back(surface_json(each));
    const auto skip = [&](const std::vector<Entity>& entities, std::string_view reason) {
      for (const Entity entity : entities) skipped.emplace_back(node_json(entity))["reason"] = reason;
    };
    skip(lighting_.found().shapeless, "no-volume");
    skip(lighting_.found().unknown, "no-game-data");
    return {{"overlap",
             {{"limit", limit_}, {"over", ranking_.surfaces_above(limit_)}, {"surfaces_by_lights", histogram()}}},
            {"budgets", verdicts_.json()},
            {"lights", std::move(lights)},
            {"surfaces", std::move(surfaces)},
            {"skipped", std::move(skipped)}};
  }

  std::string csv() const {
    std::string text;
    const auto add = [&](const std::string& what, Node node, const Row& middle, const Vec3& place, const Row& end) {
      text += format_csv_row(joined(
          joined(joined(joined({stage_.map().path(), what}, node_row(node)), middle), vector_cells(place)), end));
    };
    for (const measure::LightCost& cost : lights_)
      add(std::string(spatial::light_kind_name(cost.light->kind)) + "-light", cost.light->entity,
          {"", std::string(cost.light->material)}, cost.light->source,
          {std::to_string(cost.triangles), std::to_string(cost.cost()), ""});
    for (const auto& [surface, lights] : surfaces_)
      add("surface", surface->node, {std::to_string(surface->face), surface->material->name}, surface->center,
          {std::to_string(surface->triangles), "", std::to_string(lights)});
    return text;
  }

  std::string text() const {
    const auto of_kind = [&](LightKind kind) {
      return std::ranges::count(lighting_.lights(), kind, &spatial::Light::kind);
    };
    std::string text = fmt::format(
        "  lights   {} plain, of which {} cast shadows; {} ambient, {} fog, {} blend\n"
        "  overlap  {} of {} drawn surfaces have more than {} plain lights\n{}",
        of_kind(LightKind::plain), std::ranges::count(lighting_.lights(), true, &spatial::Light::casts_shadows),
        of_kind(LightKind::ambient), of_kind(LightKind::fog), of_kind(LightKind::blend),
        ranking_.surfaces_above(limit_), ranking_.surfaces.size(), limit_, verdicts_.text());

    std::vector<Row> rows{{"cost", "triangles", "surfaces", "entity", "name", "position", "kind"}};
    for (const measure::LightCost& cost : lights_)
      rows.push_back(
          {std::to_string(cost.cost()), std::to_string(cost.triangles), std::to_string(cost.surfaces),
           std::to_string(cost.light->entity.index()), std::string(cost.light->entity.name()),
           base::format_position(cost.light->shape == spatial::LightShape::parallel ? cost.light->volume.bounds.center()
                                                                                    : cost.light->source,
                                 0),
           light_traits(*cost.light)});
    if (!lights_.empty()) text += "\n  costliest lights\n" + format_table(rows, "    ");

    rows = {joined(joined({"lights"}, node_headings), {"face", "position", "lit by"})};
    for (const auto& [surface, lights] : surfaces_)
      rows.push_back(
          joined(joined({std::to_string(lights)}, node_row(surface->node)),
                 {std::to_string(surface->face), base::format_position(surface->center, 0), names_on(*surface)}));
    if (!surfaces_.empty()) text += "\n  surfaces with the most lights\n" + format_table(rows, "    ");
    return text;
  }

 private:
  std::vector<std::size_t> histogram() const {
    std::vector<std::size_t> counts(ranking_.surfaces.empty() ? 0 : ranking_.surfaces.front().lights + 1);
    for (const measure::Overlapped& each : ranking_.surfaces) ++counts[each.lights];
    return counts;
  }

  std::vector<const spatial::Light*> plain_lights_on(const measure::DrawnSurface& surface) const {
    std::vector<const spatial::Light*> lights;
    for (const measure::DrawnSurface::Lit& lit : surface.lights)
      if (lighting_.lights()[lit.light].kind == LightKind::plain) lights.push_back(&lighting_.lights()[lit.light]);
    return lights;
  }

  std::string names_on(const measure::DrawnSurface& surface) const {
    constexpr std::size_t most_names = 5;
    const std::vector<const spatial::Light*> lights = plain_lights_on(surface);
    std::string text;
    for (std::size_t i = 0; i < std::min(lights.size(), most_names); ++i)
      text += (i > 0 ? ", " : "") + light_name(*lights[i]);
    return lights.size() > most_names ? text + ", ..." : text;
  }

  base::Json surface_json(const measure::Overlapped& each) const {
    const measure::DrawnSurface& surface = *each.surface;
    std::vector<std::size_t> lit_by;
    for (const spatial::Light* light : plain_lights_on(surface)) lit_by.push_back(light->entity.index());
    base::Json fields = node_json(surface.node);
    fields.update({{"face", surface.face},
                   {"material", surface.material->name},
                   {"position", base::to_json(surface.center)},
                   {"triangles", surface.triangles},
                   {"lights", each.lights},
                   {"ambient", lighting_.count(surface, LightKind::ambient)},
                   {"fog", lighting_.count(surface, LightKind::fog)},
                   {"blend", lighting_.count(surface, LightKind::blend)},
                   {"lit_by", lit_by}});
    return fields;
  }

  const Stage& stage_;
  const measure::Lighting& lighting_;
  const measure::LightRanking& ranking_;
  const Verdicts& verdicts_;
  std::size_t limit_;
  std::span<const measure::LightCost> lights_;
  std::span<const measure::Overlapped> surfaces_;
};

}  // namespace

Result<MapReport> lights_report(Stage& stage) {
  const measure::Lighting& lighting = stage.coster().lighting();
  const measure::LightRanking ranking = measure::rank_lights(lighting);
  if (!stage.world()->sealed()) stage.note("the map is not sealed, so lights count as shining through walls");
  if (const std::size_t count = lighting.found().shapeless.size(); count > 0)
    stage.note(fmt::format("lights left out because their keys enclose no volume: {}; d3lint tells why", count));
  stage.note_what_is_unknown();
  const Verdicts verdicts(stage, ranking);
  const LightsWriter writer(stage, lighting, ranking, verdicts);
  return verdicts.judge(
      stage.report([&] { return writer.json(); }, [&] { return writer.csv(); }, [&] { return writer.text(); }));
}

}  // namespace d3map::tools
