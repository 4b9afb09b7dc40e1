#include "report/page_data.hpp"

#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>

#include "assets/game.hpp"
#include "base/escape.hpp"
#include "base/json.hpp"
#include "base/numbers.hpp"
#include "base/parallel.hpp"
#include "base/profile_facts.hpp"
#include "config/settings.hpp"
#include "measure/statistics.hpp"
#include "measure/survey.hpp"
#include "measure/view_explanation.hpp"
#include "report/facet_text.hpp"
#include "report/finding_data.hpp"
#include "report/frustum_corners.hpp"
#include "report/markers.hpp"
#include "report/model_meshes.hpp"
#include "report/page_json.hpp"
#include "report/reach_text.hpp"
#include "scene/placement.hpp"
#include "spatial/viewpoint.hpp"
#include "world/areas.hpp"

namespace d3map::report {
namespace {

constexpr std::size_t most_views = 10, explained_rows = 12, survey_views = measure::default_survey_views;

Json placement_json(const Transform& placement) {
  Json numbers = Json::array();
  for (const Vec3& column : {placement.axes[0], placement.axes[1], placement.axes[2], placement.origin})
    for (const double number : {column.x, column.y, column.z}) numbers.push_back(base::rounded(number, 5));
  return numbers;
}

/// Every entity, in file order, and the models that they show.
Json entities_json(const LevelState& level) {
  const Scene& scene = level.scene();
  const ModelMeshes models = model_meshes(level);
  Json entities = Json::array(), meshes = Json::array();
  for (const game::Spawn& spawn : level.spawns()) {
    const Entity entity = spawn.entity;
    Json& json = entities.emplace_back(
        Json{{"kind", to_string(spawn.kind())}, {"name", entity.name()}, {"classname", entity.classname()}});
    if (const Box bounds = scene.bounds(entity); !bounds.empty() && bounds.min != bounds.max)
      json["bounds"] = to_json(bounds);
    if (spawn.kind() == EntityKind::player || spawn.kind() == EntityKind::ai)
      json["forward"] = to_json(scene::orientation_of(entity)[0]);
    if (const std::optional<std::size_t> model = models.of_entity[entity.index()]) {
      json["model"] = *model;
      json["placement"] = placement_json(scene.to_world(entity));
    }
  }
  for (const Marker& marker : find_markers(level.map(), scene))
    entities[marker.entity.index()]["position"] = to_json(marker.position);
  for (const ModelMesh& mesh : models.meshes) meshes.push_back({{"bounds", to_json(mesh.bounds)}, {"text", mesh.text}});
  return {{"entities", std::move(entities)}, {"models", std::move(meshes)}, {"simplifiedModels", models.simplified}};
}

/// By MaterialId.
Json materials_json(const LevelState& level) {
  Json list = Json::array();
  for (const assets::Material* material : level.materials())
    list.push_back({{"name", material->name},
                    {"drawn", material->drawn},
                    {"translucent", material->coverage == assets::Coverage::translucent},
                    {"twoSided", material->two_sided}});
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

Json areas_json(const world::World& world, const Scene& scene, const measure::Survey& survey) {
  Json list = Json::array();
  for (const world::Area& area : world::describe_areas(world, scene)) {
    const std::optional<measure::ViewCost> worst = survey.areas.at(list.size());
    list.push_back({{"location", area.location},
                    {"bounds", to_json(area.bounds)},
                    {"entities", area.entities},
                    {"lights", area.light_sources},
                    {"triangles", area.triangles},
                    {"worstView", worst ? Json(worst->triangles) : Json()}});
  }
  return list;
}

/// As d3cull --survey ranks and judges them. A view that is in several rankings is listed once.
Json views_json(const measure::Survey& survey, const measure::ViewExplainer& explainer, Profile profile) {
  std::vector<const measure::CostedView*> views;
  Json rankings, costs;
  for (const measure::Measure measure : measure::all_measures) {
    const std::string name(to_string(measure));
    rankings[name] = costs[name] = Json::array();
    if (survey.views.empty()) continue;
    for (const measure::CostedView* view : survey.worst(measure, most_views)) {
      if (std::ranges::count(views, view) == 0) views.push_back(view);
      rankings[name].push_back(std::ranges::find(views, view) - views.begin());
    }
    for (const measure::CostedView& view : survey.views) costs[name].push_back(view.cost[measure]);
  }
  std::vector<Json> list(views.size());
  base::parallel_for(views.size(), [&](std::size_t i) {
    const measure::CostedView& view = *views[i];
    Camera drawn = view.camera;
    drawn.far_distance = 512;
    const measure::ViewExplanation explanation = explainer.explain(view.camera);
    list[i] = {{"position", to_json(drawn.position)},
               {"yaw", base::rounded(drawn.angles().yaw)},
               {"fov", base::rounded(drawn.fov)},
               {"corners", points_json(frustum_corners(drawn.frustum()))},
               {"area", or_null(view.area)},
               {"reaches", view.flow.areas},
               {"triangles", view.cost.triangles},
               {"batches", view.cost.batches},
               {"lights", view.cost.lights},
               {"explanation", explanation_json(explanation, explained_rows)},
               {"viewpos", spatial::setviewpos_command({drawn.position, drawn.angles()}, profile)}};
  });
  return {{"views", std::move(list)}, {"rankings", std::move(rankings)}, {"costs", std::move(costs)}};
}

Json statistics_json(const LevelState& level, const world::World& world) {
  const Statistics statistics = measure::statistics_of(level);
  const config::Budgets& budgets = level.settings().budgets;
  Json counts = Json::array(), materials = Json::array(), classes = Json::array();
  const auto count = [&](std::string_view name, std::size_t value, std::optional<std::size_t> budget = {},
                         std::optional<std::size_t> limit = {}) {
    counts.push_back({{"name", name}, {"value", value}, {"budget", or_null(budget)}, {"limit", or_null(limit)}});
  };
  const Vec3 size = statistics.bounds.empty() ? Vec3(0) : statistics.bounds.size();
  count("Entities", statistics.entities, budgets.entities, facts::entity_slots(level.profile()));
  if (world.sealed()) count("Portals", world.portals().size(), {}, facts::portal_limit(level.profile()));
  count("Brushes", statistics.brushes, budgets.brushes);
  count("Patches", statistics.patches, budgets.patches);
  count("Lights", statistics.light_sources);
  const auto is_light = [](const game::Spawn& spawn) { return spawn.is_a("idLight"); };
  if (budgets.lights)
    count("Lights without lamps", static_cast<std::size_t>(std::ranges::count_if(level.spawns(), is_light)),
          budgets.lights);
  count("Doors", statistics.doors);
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
Json cost_json(const LevelState& level) {
  const world::World& world = level.world();
  const Scene& scene = level.scene();
  if (!world.sealed())
    return {{"lights", lights_json(spatial::lights_of(scene))},
            {"areas", Json::array()},
            {"survey", {{"views", Json::array()}}}};
  const Profile profile = world.map().profile();
  const measure::Portals portals(world, scene);
  const measure::Lighting lighting(scene, &portals);
  const measure::ViewCoster coster(lighting, world::Doors::open);
  constexpr double aspect = 16.0 / 9;
  Result<measure::Survey> made =
      measure::survey(level, coster, {.fov = spatial::default_fov(profile, aspect), .aspect = aspect}, survey_views);
  const Json fault = made ? Json() : Json(made.error().message);
  measure::Survey survey = made ? *std::move(made) : measure::Survey();
  survey.areas.resize(world.area_count());
  return {{"lights", lights_json(lighting.found())},
          {"areas", areas_json(world, scene, survey)},
          {"survey", views_json(survey, {coster, world}, profile)},
          {"surveyFault", fault}};
}

}  // namespace

std::string page_data(const LevelState& level, const LintReport& report, const PageExtras& extras) {
  const world::World& world = level.world();
  const std::array<std::function<Json()>, 4> makers{
      [&]() -> Json {
        const FloorPlan plan = make_floor_plan(level);
        return {{"facets", facet_text(plan)}, {"omittedFacets", plan.omitted}, {"reach", reach_text(level)}};
      },
      [&] { return cost_json(level); }, [&] { return entities_json(level); },
      [&]() -> Json {
        return {{"path", level.map().path()},
                {"index", base::escape_for_url(extras.index)},
                {"changes", extras.comparison ? changes_json(*extras.comparison) : Json()},
                {"profile", to_string(level.profile())},
                {"verdict", level.is_fragment() ? "fragment" : to_string(world.verdict())},
                {"takesPitch", facts::setviewpos_takes_pitch(level.profile())},
                {"wholeGame", level.game().is_whole()},
                {"lint", lint_json(level, report)},
                {"materials", materials_json(level)},
                {"portals", portals_json(world)},
                {"leaks", level.is_fragment() ? Json::array() : leaks_json(world)},
                {"statistics", statistics_json(level, world)}};
      }};
  std::vector<Json> parts(makers.size());
  base::parallel_for(parts.size(), [&](std::size_t i) { parts[i] = makers[i](); });
  Json data;
  for (Json& part : parts)
    for (auto member = part.begin(); member != part.end(); ++member)
      base::add_member(data, member.key(), std::move(*member));
  return base::format_json_line(data);
}

}  // namespace d3map::report
