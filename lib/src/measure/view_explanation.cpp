#include "measure/view_explanation.hpp"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "base/parallel.hpp"
#include "scene/numbering.hpp"
#include "spatial/scene_state.hpp"
#include "world/areas.hpp"
#include "world/doors.hpp"

namespace d3map::measure {
namespace {

/// Each costs another look. The nearest are tried, since they hide the most.
constexpr std::size_t most_portals_tried = 256;

template <typename Key, typename Row, typename Weight>
std::vector<Row> heaviest_first(const std::map<Key, Row>& rows, const Weight& weight) {
  std::vector<Row> list;
  list.reserve(rows.size());
  for (const auto& [key, row] : rows) list.push_back(row);
  std::ranges::stable_sort(list, std::greater(), weight);
  return list;
}

/// Deals out what the viewables of one view cost.
class CostLedger {
 public:
  CostLedger(const ViewCoster& coster, const world::World& world, const CostedView& view)
      : lighting_(coster.lighting()), world_(world), frustum_(view.camera.frustum()), reached_(view.flow.areas) {
    std::ranges::sort(reached_);
    for (const world::AreaId area : reached_) areas_[area].area = area;
  }

  void add(const Viewable& viewable) {
    const std::span<const DrawnSurface> surfaces = lighting_.surfaces(viewable);
    if (surfaces.empty()) return;
    const Entity entity = *scene::entity_of(viewable.node());
    ViewExplanation::Share unused;
    ViewExplanation::Share& of_entity =
        entities_.try_emplace(entity.id(), ViewExplanation::EntityRow{{}, entity}).first->second;
    ViewExplanation::Share& of_model = viewable.node() == entity ? model_row(entity) : unused;
    const std::optional<world::AreaId> home = area_of(viewable.bounds());
    for (const DrawnSurface& surface : surfaces) {
      const std::optional<world::AreaId> area = surface.area && is_reached(*surface.area) ? surface.area : home;
      areas_[area].area = area;
      materials_[surface.material->name].material = surface.material->name;
      const std::size_t batches = add_batches(surface);
      for (ViewExplanation::Share* share : std::initializer_list<ViewExplanation::Share*>{
               &of_entity, &of_model, &materials_[surface.material->name], &areas_[area]}) {
        share->triangles += surface.triangles;
        share->batches += batches;
      }
    }
  }

  ViewExplanation rankings() const {
    const auto by_triangles = [](const ViewExplanation::Share& row) { return std::pair(row.triangles, row.batches); };
    const auto by_batches = [](const ViewExplanation::Share& row) { return std::pair(row.batches, row.triangles); };
    return {heaviest_first(entities_, by_triangles), heaviest_first(models_, by_triangles),
            heaviest_first(materials_, by_triangles), heaviest_first(lights_, by_batches),
            heaviest_first(areas_, by_triangles)};
  }

 private:
  bool is_reached(world::AreaId area) const { return reached_.empty() || std::ranges::binary_search(reached_, area); }

  /// That of its middle, or else the first that it touches, among those that the view reaches.
  std::optional<world::AreaId> area_of(const Box& bounds) const {
    if (const auto middle = world_.area_at(bounds.center()); middle && is_reached(*middle)) return middle;
    for (const world::AreaId area : world_.areas_touching(bounds))
      if (is_reached(area)) return area;
    return std::nullopt;
  }

  ViewExplanation::Share& model_row(Entity entity) {
    const std::string_view model = spatial::Access::state(lighting_.scene()).spawn(entity).value("model");
    ViewExplanation::ModelRow& row = models_[model];
    row.model = model;
    row.entities.push_back(entity);
    return row;
  }

  /// Gives the number of those that no earlier surface has.
  std::size_t add_batches(const DrawnSurface& surface) {
    const std::size_t before = batches_.size();
    Batch batch = unlit_batch(surface);
    batches_.insert(batch);
    for (const DrawnSurface::Lit& lit : surface.lights) {
      const spatial::Light& light = lighting_.lights()[lit.light];
      if (!is_in_view(light, frustum_)) continue;
      ViewExplanation::LightRow& row = lights_[lit.light];
      row.light = &light;
      row.triangles += lit.triangles;
      batch.light = lit.light;
      if (batches_.insert(batch).second) ++row.batches;
    }
    return batches_.size() - before;
  }

  const Lighting& lighting_;
  const world::World& world_;
  Frustum frustum_;
  std::vector<world::AreaId> reached_;
  std::set<Batch> batches_;
  std::map<std::uint32_t, ViewExplanation::EntityRow> entities_;
  std::map<std::string_view, ViewExplanation::ModelRow> models_;
  std::map<std::string_view, ViewExplanation::MaterialRow> materials_;
  std::map<LightIndex, ViewExplanation::LightRow> lights_;
  std::map<std::optional<world::AreaId>, ViewExplanation::AreaRow> areas_;
};

base::Json name_or_null(std::string_view name) { return name.empty() ? base::Json() : base::Json(name); }

base::Json portal_json(Brush brush) { return {{"entity", brush.entity().index()}, {"primitive", brush.index()}}; }

template <typename Row, typename Fields>
base::Json rows_json(const std::vector<Row>& list, std::size_t rows, const Fields& fields) {
  base::Json json = base::Json::array();
  for (const Row& row : std::span(list).first(std::min(rows, list.size()))) {
    json.push_back(fields(row));
    if constexpr (std::is_base_of_v<ViewExplanation::Share, Row>)
      json.back().update({{"triangles", row.triangles}, {"batches", row.batches}});
  }
  return json;
}

}  // namespace

ViewExplainer::ViewExplainer(const ViewCoster& coster, const world::World& world)
    : coster_(coster),
      world_(world),
      areas_(world::describe_areas(world, coster.lighting().scene())),
      doors_(world::portal_doors(world, coster.lighting().scene())) {}

ViewExplanation ViewExplainer::explain(const Camera& camera) const {
  std::vector<const Viewable*> seen;
  const CostedView view = coster_.look(camera, [&](const Viewable& viewable) { seen.push_back(&viewable); });
  std::ranges::sort(seen, {}, [](const Viewable* viewable) { return viewable->node().id(); });
  CostLedger ledger(coster_, world_, view);
  for (const Viewable* viewable : seen) ledger.add(*viewable);
  ViewExplanation explanation = ledger.rankings();
  for (ViewExplanation::AreaRow& row : explanation.areas)
    if (row.area) row.location = areas_[*row.area].location;
  if (view.flow.areas.empty()) return explanation;

  const world::PortalTrace trace = coster_.lighting().portals()->culler.trace(camera, coster_.doors());
  for (ViewExplanation::AreaRow& row : explanation.areas)
    if (row.area)
      for (const std::uint32_t portal : trace.chains[*row.area]) row.chain.push_back(world_.portals()[portal].brush);
  std::set<std::uint32_t> listed;
  for (const world::PortalTrace::Passage& passage : trace.passages) {
    const world::Portal& portal = world_.portals()[passage.portal];
    if (listed.size() == most_portals_tried || !listed.insert(portal.brush.id()).second) continue;
    explanation.portals.push_back({portal.brush, passage.from,
                                   passage.from == portal.front ? portal.back : portal.front, doors_[passage.portal]});
  }
  base::parallel_for(explanation.portals.size(), [&](std::size_t i) {
    const ViewCost rest = coster_.look(camera, {}, explanation.portals[i].brush).cost;
    explanation.portals[i].saves = {view.cost.triangles - rest.triangles, view.cost.batches - rest.batches,
                                    view.cost.lights - rest.lights};
  });
  std::ranges::stable_sort(explanation.portals, std::greater(), [](const ViewExplanation::PortalRow& row) {
    return std::pair(row.saves.triangles, row.saves.batches);
  });
  return explanation;
}

base::Json explanation_json(const ViewExplanation& explanation, std::size_t rows) {
  using base::Json;
  const auto entity = [](const ViewExplanation::EntityRow& row) -> Json {
    return {{"entity", row.entity.index()},
            {"name", name_or_null(row.entity.name())},
            {"classname", row.entity.classname()}};
  };
  const auto model = [](const ViewExplanation::ModelRow& row) -> Json {
    Json users = Json::array();
    for (const Entity user : row.entities) users.push_back(user.index());
    return {{"model", row.model}, {"entities", std::move(users)}};
  };
  const auto material = [](const ViewExplanation::MaterialRow& row) -> Json { return {{"material", row.material}}; };
  const auto light = [](const ViewExplanation::LightRow& row) -> Json {
    return {{"entity", row.light->entity.index()},
            {"name", name_or_null(row.light->entity.name())},
            {"counted", row.light->kind == assets::LightKind::plain}};
  };
  const auto area = [](const ViewExplanation::AreaRow& row) -> Json {
    Json chain = Json::array();
    for (const Brush brush : row.chain) chain.push_back(portal_json(brush));
    return {{"area", row.area ? Json(*row.area) : Json()},
            {"location", name_or_null(row.location)},
            {"chain", std::move(chain)}};
  };
  const auto portal = [](const ViewExplanation::PortalRow& row) {
    Json json = portal_json(row.brush);
    json["areas"] = {row.from, row.to};
    json["door"] = row.door ? Json(row.door->name()) : Json();
    json["saves"] = {{"triangles", row.saves.triangles}, {"batches", row.saves.batches}, {"lights", row.saves.lights}};
    return json;
  };
  return {{"entities", rows_json(explanation.entities, rows, entity)},
          {"models", rows_json(explanation.models, rows, model)},
          {"materials", rows_json(explanation.materials, rows, material)},
          {"lights", rows_json(explanation.lights, rows, light)},
          {"areas", rows_json(explanation.areas, rows, area)},
          {"portals", rows_json(explanation.portals, rows, portal)}};
}

}  // namespace d3map::measure
