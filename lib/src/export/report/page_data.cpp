#include "export/report/page_data.hpp"

#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>
#include <unordered_map>
#include <unordered_set>

#include "assets/game.hpp"
#include "audit/statistics.hpp"
#include "audit/survey.hpp"
#include "base/json.hpp"
#include "base/numbers.hpp"
#include "base/parallel.hpp"
#include "config/settings.hpp"
#include "export/report/facet_text.hpp"
#include "export/report/frustum_corners.hpp"
#include "export/report/markers.hpp"
#include "export/report/vantage.hpp"
#include "lint/engine_limits.hpp"
#include "lint/rules/shared_world.hpp"
#include "math/json.hpp"
#include "scene/placement.hpp"
#include "world/areas.hpp"

namespace d3map::exporting {
namespace {

using base::Json;
using math::to_json;

constexpr std::size_t most_findings_of_a_rule = 1000, most_views = 10, survey_views = 1200;

Json points_json(std::span<const Vec3> points) {
  Json list = Json::array();
  for (const Vec3& point : points) list.push_back(to_json(glm::round(point)));
  return list;
}

template <typename T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

Json finding_json(const lint::Finding& finding, const world::World& world) {
  Json json{{"rule", finding.rule->id},
            {"severity", to_string(finding.severity)},
            {"message", finding.message},
            {"name", finding.name},
            {"line", finding.place.line},
            {"entity", or_null(finding.place.entity)},
            {"primitive", or_null(finding.place.primitive)}};
  if (finding.place.path != world.map().path()) json["file"] = finding.place.path;
  if (finding.remedy != finding.rule->remedy) json["remedy"] = finding.remedy;
  if (!finding.trail.empty()) json["trail"] = points_json(finding.trail);
  if (finding.position) {
    json["position"] = to_json(*finding.position);
    json["viewpos"] = spatial::setviewpos_command(vantage_on(*finding.position, world), world.map().profile());
  }
  return json;
}

Json lint_json(const lint::Report& report, const world::World& world) {
  Json findings = Json::array(), rules = Json::array(), skipped = Json::array();
  Json totals{{"error", 0}, {"warning", 0}, {"info", 0}};
  std::unordered_map<const lint::Rule*, std::size_t> counts;
  for (const lint::Finding& finding : report.findings) {
    Json& total = totals[std::string(to_string(finding.severity))];
    total = total.get<std::size_t>() + 1;
    if (++counts[finding.rule] <= most_findings_of_a_rule) findings.push_back(finding_json(finding, world));
  }
  for (const lint::Finding& finding : report.findings)
    if (const auto count = counts.extract(finding.rule)) {
      const lint::Rule& rule = *finding.rule;
      rules.push_back({{"id", rule.id},
                       {"summary", rule.summary},
                       {"why", rule.why},
                       {"remedy", rule.remedy},
                       {"omitted", count.mapped() - std::min(count.mapped(), most_findings_of_a_rule)}});
    }
  for (const lint::Skipped& each : report.skipped)
    skipped.push_back({{"rule", each.rule->id}, {"reason", each.reason}});
  return {{"findings", std::move(findings)},
          {"rules", std::move(rules)},
          {"totals", std::move(totals)},
          {"skipped", std::move(skipped)}};
}

Json entities_json(const world::World& world, const Scene& scene) {
  Json list = Json::array();
  for (const Marker& marker : find_markers(world.map(), world.game(), scene)) {
    Json& json = list.emplace_back(Json{{"number", marker.entity.index()},
                                        {"kind", to_string(marker.kind)},
                                        {"name", marker.entity.name()},
                                        {"classname", marker.entity.classname()},
                                        {"position", to_json(glm::round(marker.position))}});
    if (marker.kind == MarkerKind::player || marker.kind == MarkerKind::ai)
      json["forward"] = to_json(scene::orientation_of(marker.entity)[0]);
  }
  return list;
}

Json lights_json(const spatial::Lights& lights) {
  Json list = Json::array();
  for (const spatial::Light& light : lights.lights) {
    if (light.kind != assets::LightKind::plain) continue;
    Json planes = Json::array();
    for (const Plane& plane : light.volume.frustum.planes)
      for (const double number : {plane.normal.x, plane.normal.y, plane.normal.z, plane.d})
        planes.push_back(base::rounded(number, 5));
    list.push_back({{"entity", light.entity.index()},
                    {"corners", points_json(frustum_corners(light.volume.frustum))},
                    {"planes", std::move(planes)}});
  }
  return {{"volumes", std::move(list)}, {"unknown", lights.unknown.size()}};
}

Json portals_json(const world::World& world) {
  constexpr auto states = std::to_array<std::string_view>({"working", "dropped", "useless", "superseded"});
  Json list = Json::array();
  for (const world::Visportal& portal : world.visportals())
    if (!portal.polygon.empty())
      list.push_back({{"state", states.at(static_cast<std::size_t>(portal.state))},
                      {"entity", portal.brush.entity().index()},
                      {"primitive", portal.brush.index()},
                      {"points", points_json(portal.polygon)}});
  return list;
}

Json leaks_json(const world::World& world) {
  Json list = Json::array();
  for (const world::Leak& leak : world.leaks())
    if (!world.sealed() && !leak.path.empty()) list.push_back(points_json(leak.path));
  return list;
}

Json areas_json(const world::World& world, const Scene& scene, const audit::Survey& survey) {
  Json list = Json::array();
  for (const world::Area& area : world::describe_areas(world, scene)) {
    const std::optional<audit::ViewCost> worst = survey.areas.at(list.size());
    list.push_back({{"location", area.location},
                    {"bounds", to_json(area.bounds)},
                    {"entities", area.entities.size()},
                    {"lights", area.lights},
                    {"triangles", area.triangles},
                    {"worstView", worst ? Json(worst->triangles) : Json()}});
  }
  return list;
}

/// The worst view of each of the worst areas: the worst ones overall tend to be from one spot.
Json views_json(const audit::Survey& survey, Profile profile) {
  Json list = Json::array();
  if (survey.views.empty()) return list;
  std::unordered_set<std::optional<world::AreaId>> seen;
  for (const audit::CostedView* view : survey.worst(audit::Measure::triangles, survey.places())) {
    if (list.size() == most_views || view->cost.triangles == 0) break;
    if (!seen.insert(view->area).second) continue;
    Camera drawn = view->camera;
    drawn.far_distance = 512;
    list.push_back({{"position", to_json(drawn.position)},
                    {"corners", points_json(frustum_corners(drawn.frustum()))},
                    {"area", or_null(view->area)},
                    {"reaches", view->flow.areas},
                    {"triangles", view->cost.triangles},
                    {"batches", view->cost.batches},
                    {"lights", view->cost.lights},
                    {"viewpos", spatial::setviewpos_command({drawn.position, drawn.angles()}, profile)}});
  }
  return list;
}

Json statistics_json(const lint::Context& context, const world::World& world) {
  const audit::Statistics statistics = audit::measure(context.map(), context.scene());
  const config::Budgets& budgets = context.settings().budgets;
  Json counts = Json::array(), materials = Json::array(), classes = Json::array();
  const auto count = [&](std::string_view name, std::size_t value, std::optional<std::size_t> budget = {},
                         std::optional<std::size_t> limit = {}) {
    counts.push_back({{"name", name}, {"value", value}, {"budget", or_null(budget)}, {"limit", or_null(limit)}});
  };
  const Vec3 size = statistics.bounds.empty() ? Vec3(0) : statistics.bounds.size();
  count("Entities", statistics.entities, budgets.entities, lint::entity_slots(context.profile()));
  if (world.sealed()) count("Portals", world.portals().size(), {}, lint::portal_limit(context.profile()));
  count("Brushes", statistics.brushes, budgets.brushes);
  count("Patches", statistics.patches, budgets.patches);
  count("Lights", statistics.lights.point + statistics.lights.projected, budgets.lights);
  count("Triangles", statistics.triangles.total());
  count("Longest side", static_cast<std::size_t>(std::min(std::max({size.x, size.y, size.z}), 1e15)),
        budgets.world_size);
  for (const auto& [name, use] : statistics.materials)
    materials.push_back({{"name", name}, {"uses", use.faces + use.patches}, {"area", base::rounded(use.area, 0)}});
  for (const auto& [name, uses] : statistics.classnames) classes.push_back({{"name", name}, {"uses", uses}});
  return {{"counts", std::move(counts)},
          {"materials", std::move(materials)},
          {"classes", std::move(classes)},
          {"viewBudgets",
           {{"triangles", or_null(budgets.view_triangles)},
            {"batches", or_null(budgets.view_batches)},
            {"lights", or_null(budgets.view_lights)}}}};
}

/// The members that need the survey.
Json cost_json(const world::World& world, const Scene& scene) {
  if (!world.sealed())
    return {{"lights", lights_json(spatial::lights_of(scene))}, {"areas", Json::array()}, {"views", Json::array()}};
  const Profile profile = world.map().profile();
  const audit::Portals portals(world, scene);
  const audit::Lighting lighting(scene, &portals);
  const audit::ViewCoster coster(lighting, world::Doors::open);
  constexpr double aspect = 16.0 / 9;
  Result<audit::Survey> made =
      audit::survey(coster, {.fov = spatial::default_fov(profile, aspect), .aspect = aspect}, survey_views);
  const Json fault = made ? Json() : Json(made.error().message);
  audit::Survey survey = made ? *std::move(made) : audit::Survey();
  survey.areas.resize(world.area_count());
  return {{"lights", lights_json(lighting.found())},
          {"areas", areas_json(world, scene, survey)},
          {"views", views_json(survey, profile)},
          {"surveyFault", fault}};
}

}  // namespace

std::string page_data(const lint::Context& context, const lint::Report& report) {
  const world::World& world = lint::world_of(context);
  const Scene& scene = context.scene();
  const std::array<std::function<Json()>, 3> makers{
      [&]() -> Json {
        const FloorPlan plan = make_floor_plan(world, scene);
        return {{"facets", facet_text(plan)}, {"omittedFacets", plan.omitted}};
      },
      [&] { return cost_json(world, scene); },
      [&]() -> Json {
        return {{"path", context.map().path()},
                {"profile", to_string(context.profile())},
                {"verdict", context.is_fragment() ? "fragment" : to_string(world.verdict())},
                {"wholeGame", context.game().is_whole()},
                {"lint", lint_json(report, world)},
                {"entities", entities_json(world, scene)},
                {"portals", portals_json(world)},
                {"leaks", context.is_fragment() ? Json::array() : leaks_json(world)},
                {"statistics", statistics_json(context, world)}};
      }};
  std::vector<Json> parts(makers.size());
  base::parallel_for(parts.size(), [&](std::size_t i) { parts[i] = makers[i](); });
  Json data;
  for (Json& part : parts)
    for (auto member = part.begin(); member != part.end(); ++member)
      base::add_member(data, member.key(), std::move(*member));
  return base::format_json_line(data);
}

}  // namespace d3map::exporting
