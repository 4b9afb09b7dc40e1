#include "measure/lighting.hpp"

#include <algorithm>

#include "geometry/polygon.hpp"
#include "scene/numbering.hpp"
#include "scene/placement.hpp"
#include "spatial/scene_state.hpp"

namespace d3map::measure {
namespace {

/// A light that ends on a surface, as mappers often size them to, does not count as falling on it.
constexpr double least_depth = 0.01;

using Triangle = std::array<Vec3, 3>;

bool reaches_into(const Triangle& triangle, const Frustum& volume) {
  unsigned all_out = ~0U;
  for (const Vec3& corner : triangle) {
    unsigned out = 0;
    for (const Plane& plane : volume.planes) out = out << 1 | (plane.distance(corner) > -least_depth ? 1U : 0U);
    if (out == 0) return true;
    all_out &= out;
  }
  if (all_out != 0) return false;
  geometry::Polygon rest(triangle.begin(), triangle.end()), scratch;
  return std::ranges::all_of(volume.planes, [&](const Plane& plane) {
    return geometry::clip(rest, {plane.normal, plane.d + least_depth}, 0, scratch);
  });
}

Vec3 front_of(const Triangle& triangle) { return glm::cross(triangle[2] - triangle[0], triangle[1] - triangle[0]); }

std::vector<world::AreaId> areas_seen_by(const spatial::Light& light, const Portals* portals) {
  if (portals == nullptr || !light.casts_shadows || !portals->world.area_at(light.source)) return {};
  const Vec3 reach = glm::max(light.source - light.volume.bounds.min, light.volume.bounds.max - light.source);
  Camera camera{
      .position = light.source, .aspect = 1, .near_distance = 0, .far_distance = std::max({reach.x, reach.y, reach.z})};
  std::vector<world::AreaId> areas;
  for (const Angles& side : {Angles{0, 0}, {0, 90}, {0, 180}, {0, 270}, {90, 0}, {-90, 0}}) {
    camera.set_angles(side);
    const std::optional<std::vector<world::AreaId>> seen = portals->culler.areas_seen(camera, world::Doors::open);
    if (!seen) return {};
    areas.insert(areas.end(), seen->begin(), seen->end());
  }
  std::ranges::sort(areas);
  return areas;
}

}  // namespace

/// Lists the drawn surfaces of one viewable.
class Lighting::SurfaceLister {
 public:
  SurfaceLister(const Lighting& lighting, const Viewable& viewable)
      : lighting_(lighting),
        state_(spatial::Access::state(lighting.scene_)),
        node_(viewable.node()),
        entity_(*scene::entity_of(node_)),
        world_(lighting.portals_ != nullptr && lighting.portals_->world.sealed() ? &lighting.portals_->world : nullptr),
        is_world_(scene::is_worldspawn(entity_) || scene::is_merged_into_world(entity_)),
        casts_shadows_(!state_.spawn(entity_).flag("noshadows")),
        tab_(lighting.budget_) {
    if (world_ != nullptr && !(is_world_ && node_.kind() == NodeKind::brush))
      areas_ = world_->areas_touching(viewable.bounds());
  }

  std::vector<DrawnSurface> list() {
    bool has_meshes = false;
    state_.surfaces(node_, state_.to_world(node_),
                    [&](const Surface& surface, const Transform& to_world, std::size_t face) {
                      has_meshes = true;
                      add(surface, to_world, face);
                    });
    if (!has_meshes && node_ == entity_) add_model_without_meshes();
    return std::move(surfaces_);
  }

 private:
  const std::vector<LightIndex>& near_lights() {
    if (!near_lights_) near_lights_ = lighting_.lights_near(state_.data(node_).bounds);
    return *near_lights_;
  }

  void keep(DrawnSurface drawn) {
    if (tab_.spend(near_lights().size(), drawn.lights.size())) surfaces_.push_back(std::move(drawn));
  }

  bool shares_an_area(LightIndex light) const {
    const std::vector<world::AreaId>& reached = lighting_.areas_reached(light);
    return reached.empty() ||
           std::ranges::any_of(areas_, [&](world::AreaId area) { return std::ranges::binary_search(reached, area); });
  }

  void add(const Surface& surface, const Transform& to_world, std::size_t face) {
    if (material_ == nullptr || surface.material != material_name_)
      material_ = &lighting_.materials_(material_name_ = surface.material);
    if (!material_->drawn || surface.indices.empty()) return;
    constexpr std::size_t triangles_per_step = 8;
    if (!tab_.spend(near_lights().size() * (surface.indices.size() / 3 / triangles_per_step))) return;
    points_.clear();
    for (const Vertex& vertex : surface.vertices) points_.push_back(to_world(vertex.position));
    if (world_ != nullptr && is_world_ && node_.kind() == NodeKind::brush) {
      const std::optional<world::AreaId> area = world_->area_before(points_, surface.normals.front());
      if (!area) return;
      areas_ = {*area};
    }
    DrawnSurface drawn{node_,
                       face,
                       material_,
                       surface.indices.size() / 3,
                       geometry::center(points_),
                       casts_shadows_ && material_->casts_shadows};
    if (is_world_ && !areas_.empty()) drawn.area = areas_.front();
    const double handedness = glm::dot(glm::cross(to_world.axes[0], to_world.axes[1]), to_world.axes[2]);

    for (const LightIndex index : near_lights()) {
      if (!shares_an_area(index)) continue;
      const spatial::Light& light = lighting_.lights()[index];
      const bool from_all_sides = light.kind != assets::LightKind::plain || material_->two_sided;
      std::size_t lit = 0;
      for (auto corner = surface.indices.begin(); corner != surface.indices.end(); corner += 3) {
        const Triangle triangle{points_[corner[0]], points_[corner[1]], points_[corner[2]]};
        const bool faces_it =
            from_all_sides || handedness * glm::dot(front_of(triangle), light.source - triangle[0]) > 0;
        if (faces_it && reaches_into(triangle, light.volume.frustum)) ++lit;
      }
      if (lit > 0) drawn.lights.push_back({index, lit});
    }
    keep(std::move(drawn));
  }

  /// A catalog knows a model's box and how many triangles it has.
  void add_model_without_meshes() {
    const std::size_t triangles = state_.entity_data(entity_).lender ? 0 : state_.appearance().triangle_count(entity_);
    if (triangles == 0) return;
    DrawnSurface drawn{
        node_, 0, &lighting_.materials_("_default"), triangles, state_.data(node_).bounds.center(), casts_shadows_};
    for (const LightIndex index : near_lights())
      if (shares_an_area(index)) drawn.lights.push_back({index, triangles});
    keep(std::move(drawn));
  }

  const Lighting& lighting_;
  const spatial::SceneState& state_;
  const Node node_;
  const Entity entity_;
  const world::World* const world_;
  const bool is_world_;
  const bool casts_shadows_;
  world::Budget::Tab tab_;
  std::vector<world::AreaId> areas_;
  std::optional<std::vector<LightIndex>> near_lights_;
  std::string_view material_name_;
  const assets::Material* material_ = nullptr;
  std::vector<Vec3> points_;
  std::vector<DrawnSurface> surfaces_;
};

Lighting::Lighting(const Scene& scene, const Portals* portals)
    : scene_(scene),
      portals_(portals),
      materials_(scene),
      found_(spatial::lights_of(scene)),
      nodes_(scene::Access::storage(spatial::Access::state(scene).root()).nodes.size()),
      budget_(nodes_.size()) {
  for (LightIndex index = 0; index < lights().size(); ++index) {
    PlacedLight& placed = placed_lights_.emplace_back(lights()[index], index);
    if (!placed.bounds().empty()) light_tree_.add(placed);
  }
  light_tree_.refit();
}

std::vector<LightIndex> Lighting::lights_near(const Box& box) const {
  std::vector<LightIndex> nearby;
  light_tree_.query([&](const Box& other) { return box.touches(other) ? Overlap::partial : Overlap::outside; },
                    [&](const Viewable& found) {
                      const auto& placed = static_cast<const PlacedLight&>(found);
                      if (placed.light.volume.overlap(box) != Overlap::outside) nearby.push_back(placed.index);
                    });
  std::ranges::sort(nearby);
  return nearby;
}

const std::vector<world::AreaId>& Lighting::areas_reached(LightIndex light) const {
  const PlacedLight& placed = placed_lights_[light];
  std::call_once(placed.once, [&] { placed.areas = areas_seen_by(placed.light, portals_); });
  return placed.areas;
}

std::span<const DrawnSurface> Lighting::surfaces(const Viewable& viewable) const {
  const NodeData& data = nodes_[viewable.node().id()];
  std::call_once(data.once, [&] {
    if (viewable.visible() && !budget_.exhausted()) data.surfaces = SurfaceLister(*this, viewable).list();
  });
  return data.surfaces;
}

Status Lighting::status() const {
  if (!budget_.exhausted()) return success;
  return Error{.message = "so many lights overlap that counting them passes the limit of its work",
               .path = scene::Access::storage(spatial::Access::state(scene_).root()).source->path()};
}

std::size_t Lighting::count(const DrawnSurface& surface, assets::LightKind kind) const {
  return static_cast<std::size_t>(
      std::ranges::count(surface.lights, kind, [&](const DrawnSurface::Lit& lit) { return lights()[lit.light].kind; }));
}

}  // namespace d3map::measure
