#include "d3map/scene.hpp"

#include <bit>

#include "math/box_distances.hpp"
#include "scene/edit.hpp"
#include "spatial/lights.hpp"
#include "spatial/ray_index.hpp"
#include "spatial/scene_state.hpp"

namespace d3map {
namespace {

class ViewableWalker final : public Walker {
 public:
  ViewableWalker(const spatial::SceneState& state, const Scene::Visitor& visitor) : state_(state), visitor_(visitor) {}

  bool pre(const Path& path) override {
    if (state_.data(path.top()).bounds.empty()) return false;
    if (path.top().child_count() == 0) visitor_(state_.viewable(path.top()));
    return true;
  }

 private:
  const spatial::SceneState& state_;
  const Scene::Visitor& visitor_;
};

Overlap overlap(const Box& region, const Box& box) {
  if (!region.touches(box)) return Overlap::outside;
  return region.contains(box.min) && region.contains(box.max) ? Overlap::inside : Overlap::partial;
}

Overlap overlap(const Sphere& sphere, const Box& box) {
  const Vec3 low = box.min - sphere.center, high = sphere.center - box.max;
  const Vec3 nearest = glm::max(glm::max(low, high), 0.0), farthest = glm::min(low, high);
  const double limit = sphere.radius * sphere.radius;
  if (!(glm::dot(nearest, nearest) <= limit)) return Overlap::outside;
  return glm::dot(farthest, farthest) <= limit ? Overlap::inside : Overlap::partial;
}

/// The planes of a frustum that have cut every box so far. The others cannot cut a box within those.
class CuttingPlanes {
 public:
  explicit CuttingPlanes(const Frustum& frustum) : frustum_(&frustum), cutting_((1U << frustum.planes.size()) - 1) {}

  /// No branch depends on the box: those that an octree gets to test are the ones that are hard to predict.
  Overlap operator()(const Box& box) {
    bool outside = false;
    for (unsigned left = cutting_; left != 0; left &= left - 1) {
      const auto plane = static_cast<unsigned>(std::countr_zero(left));
      const auto [least, greatest] = math::distances(frustum_->planes[plane], box);
      outside |= least > 0;
      cutting_ ^= static_cast<unsigned>(!(greatest > 0)) << plane;
    }
    return outside ? Overlap::outside : cutting_ == 0 ? Overlap::inside : Overlap::partial;
  }

 private:
  const Frustum* frustum_;
  /// A bit for each plane.
  unsigned cutting_;
};

}  // namespace

Scene::Scene(const Map& map) : Scene(std::make_unique<spatial::SceneState>(map, nullptr)) {}
Scene::Scene(std::unique_ptr<spatial::SceneState> state) : state_(std::move(state)) {}
Scene::Scene(Scene&&) noexcept = default;
Scene& Scene::operator=(Scene&&) noexcept = default;
Scene::~Scene() = default;

Box Scene::bounds(Node node) const { return state_->bounds_up_to_date().data(node).bounds; }
Sphere Scene::sphere(Node node) const { return state_->sphere(node); }

void Scene::visit(const Visitor& visitor) const {
  ViewableWalker walker(state_->bounds_up_to_date(), visitor);
  scene::walk_from(walker, Path(state_->root()));
}

QueryCounts Scene::visit(const Frustum& frustum, const Visitor& visitor) const {
  return state_->octree().query(CuttingPlanes(frustum), visitor);
}

QueryCounts Scene::visit(const Box& box, const Visitor& visitor) const {
  if (box.empty()) return {};
  return state_->octree().query([&](const Box& other) { return overlap(box, other); }, visitor);
}

QueryCounts Scene::visit(const Sphere& sphere, const Visitor& visitor) const {
  if (sphere.empty()) return {};
  return state_->octree().query([&](const Box& box) { return overlap(sphere, box); }, visitor);
}

QueryCounts Scene::visit(const LightVolume& light, const Visitor& visitor) const {
  return state_->octree().query([&](const Box& box) { return light.overlap(box); }, visitor);
}

std::vector<LightVolume> Scene::light_volumes(Entity entity) const {
  std::vector<LightVolume> volumes;
  for (const spatial::Light& light : spatial::lights_of(*this, entity).lights) volumes.push_back(light.volume);
  return volumes;
}

std::optional<Hit> Scene::cast(const Ray& ray, const HitFilter& accept) const {
  return state_->rays().cast(ray, accept);
}

std::optional<double> Scene::time() const { return state_->motion().time(); }
void Scene::set_time(std::optional<double> seconds) { state_->motion().set_time(seconds); }

Status Scene::set_controller(Node node, std::shared_ptr<const Controller> controller) {
  Status usable = scene::check_editable(state_->root(), node);
  if (usable) state_->motion().set_controller(node.id(), std::move(controller));
  return usable;
}

Pose Scene::pose(Node node) const { return state_->holds(node) ? state_->bounds_up_to_date().pose(node) : Pose(); }

Status Scene::set_pose(Node node, const std::optional<Pose>& pose) {
  Status usable = scene::check_editable(state_->root(), node);
  if (usable) state_->motion().set_pose(node.id(), pose);
  return usable;
}

Transform Scene::to_world(Node node) const {
  return state_->holds(node) ? state_->bounds_up_to_date().to_world(node) : Transform();
}

std::optional<Entity> Scene::master(Entity entity) const {
  const spatial::Binds::Link* link = state_->binds().find(entity);
  return link != nullptr ? link->master : std::nullopt;
}

std::vector<std::vector<Entity>> Scene::bind_cycles() const { return state_->binds().cycles(); }

}  // namespace d3map
