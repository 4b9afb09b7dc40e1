#include "d3map/scene.hpp"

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

}  // namespace

Scene::Scene(const Map& map) : Scene(std::make_unique<spatial::SceneState>(map, nullptr)) {}
Scene::Scene(std::unique_ptr<spatial::SceneState> state) : state_(std::move(state)) {}
Scene::Scene(Scene&&) noexcept = default;
Scene& Scene::operator=(Scene&&) noexcept = default;
Scene::~Scene() = default;

Box Scene::bounds(Node node) const { return state_->bounds_up_to_date().data(node).bounds; }
Sphere Scene::sphere(Node node) const { return state_->bounds_up_to_date().data(node).sphere; }

void Scene::visit(const Visitor& visitor) const {
  ViewableWalker walker(state_->bounds_up_to_date(), visitor);
  scene::walk_from(walker, Path(state_->root()));
}

QueryCounts Scene::visit(const Frustum& frustum, const Visitor& visitor) const {
  return state_->octree().query([&](const Box& box) { return frustum.overlap(box); }, visitor);
}

}  // namespace d3map
