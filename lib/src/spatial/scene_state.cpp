#include "spatial/scene_state.hpp"

#include "geometry/surfaces.hpp"
#include "scene/numbering.hpp"
#include "spatial/ray_index.hpp"
#include "spatial/scene_update.hpp"

namespace d3map::spatial {

Sphere sphere_around(const Box& box) {
  return box.empty() ? Sphere() : Sphere{box.center(), glm::length(box.size()) / 2};
}

Box NodeViewable::bounds() const { return state_.data(node_).bounds; }
bool NodeViewable::visible() const { return state_.is_visible(node_); }

void NodeViewable::meshes(const MeshVisitor& visit) const {
  state_.surfaces(
      node_, state_.to_world(node_),
      [&](const Surface& surface, const Transform& to_world, std::size_t /*face*/) { visit(surface, to_world); });
}

void NodeViewable::settle_in(Octree& tree) {
  const bool belongs = state_.is_viewable(node_);
  if (belongs && is_in_tree()) {
    moved();
  } else if (belongs) {
    tree.add(*this);
  } else if (is_in_tree()) {
    tree.remove(*this);
  }
}

SceneState::SceneState(const Map& map, const assets::Game* game)
    : root_(map.root()), classes_(game), appearance_(game) {}
SceneState::~SceneState() = default;

const SceneState& SceneState::bounds_up_to_date() {
  const std::size_t now = scene::Access::storage(root_).journal.size() + motion_.revision() + 1;
  if (seen_.load(std::memory_order_acquire) == now) return *this;
  const std::lock_guard lock(mutex_);
  if (seen_ != now) Update(*this).run();
  seen_.store(now, std::memory_order_release);
  return *this;
}

void SceneState::build_with(std::vector<Box> local_bounds) {
  const auto offer = [this](std::vector<Box> boxes) {
    const std::lock_guard lock(mutex_);
    local_bounds_ = std::move(boxes);
  };
  offer(std::move(local_bounds));
  bounds_up_to_date();
  offer({});
}

const Octree& SceneState::octree() {
  bounds_up_to_date();
  std::call_once(octree_built_, [this] {
    octree_.emplace();
    for (NodeViewable& viewable : viewables_) viewable.settle_in(*octree_);
    octree_->refit();
  });
  return *octree_;
}

const RayIndex& SceneState::rays() {
  bounds_up_to_date();
  std::call_once(rays_built_, [this] { rays_ = std::make_unique<RayIndex>(*this); });
  return *rays_;
}

const Binds& SceneState::binds() {
  bounds_up_to_date();
  const std::lock_guard lock(mutex_);
  if (!binds_) binds_.emplace(root_, classes_);
  return *binds_;
}

Sphere SceneState::sphere(Node node) {
  const Box& box = bounds_up_to_date().data(node).bounds;
  if (box.empty() || node.child_count() == 0) return sphere_around(box);
  const std::lock_guard lock(mutex_);
  return merged_sphere(node);
}

Sphere SceneState::merged_sphere(Node node) {
  const Sphere around = sphere_around(nodes_[node.id()].bounds);
  if (node.child_count() == 0) return around;
  if (const auto known = spheres_.find(node.id()); known != spheres_.end()) return known->second;
  Sphere merged;
  for (const Node child : node.children()) merged.add(merged_sphere(child));
  return spheres_[node.id()] = around.radius <= merged.radius ? around : merged;
}

bool SceneState::holds(Node node) const {
  const std::optional<Entity> entity = scene::entity_of(node);
  return node == root_ || (entity && entity->parent() == root_);
}

const SceneState::NodeData& SceneState::data(Node node) const {
  static const NodeData nothing;
  const bool known = &scene::Access::storage(node) == &scene::Access::storage(root_) && node.id() < nodes_.size();
  return known ? nodes_[node.id()] : nothing;
}

Pose SceneState::pose(Node node) const {
  if (const Pose* moved = motion_.pose(node.id())) return *moved;
  const std::optional<Entity> entity = node.as<Entity>();
  return entity ? rest_pose(spawn(*entity)) : Pose();
}

Transform SceneState::to_world(Node node) const {
  if (node == root_) return pose(node).to_parent();
  const Entity entity = *scene::entity_of(node);
  const Pose* moved = node == entity ? nullptr : motion_.pose(node.id());
  return moved != nullptr ? entity_data(entity).placement * moved->to_parent() : entity_data(entity).placement;
}

bool SceneState::is_visible(Node node) const {
  const auto shown = [this](Node each) {
    const Pose* moved = motion_.pose(each.id());
    return moved == nullptr || moved->visible;
  };
  return shown(root_) && shown(node) && (node == root_ || entity_data(*scene::entity_of(node)).visible);
}

Box SceneState::measure(Node node, const Transform& to_world, geometry::BrushShaper& shaper) const {
  if (const std::optional<Primitive> primitive = node.as<Primitive>())
    return geometry::primitive_bounds(*primitive, to_world, shaper);
  const Entity entity = *node.as<Entity>(), owner = entity_data(entity).lender.value_or(entity);
  if (owner.child_count() == 0) return appearance_.bounds(entity, to_world);
  Box box;
  for (const Primitive primitive : owner.primitives()) box.add(geometry::primitive_bounds(primitive, to_world, shaper));
  return box;
}

void SceneState::surfaces(Node node, const Transform& to_world,
                          base::FunctionRef<void(const Surface&, const Transform&, std::size_t)> visit) const {
  const auto image_size = [&](std::string_view material) { return appearance_.image_size(material); };
  if (const std::optional<Primitive> primitive = node.as<Primitive>())
    return geometry::for_each_surface(
        *primitive, image_size, [&](const Surface& surface, std::size_t part) { visit(surface, to_world, part); });
  std::size_t count = 0;
  const auto next = [&](const Surface& surface, const Transform& placed) { visit(surface, placed, count++); };
  const Entity entity = *node.as<Entity>(), owner = entity_data(entity).lender.value_or(entity);
  if (owner.child_count() == 0) return appearance_.meshes(entity, to_world, next);
  for (const Primitive primitive : owner.primitives())
    geometry::for_each_surface(primitive, image_size,
                               [&](const Surface& surface, std::size_t /*part*/) { next(surface, to_world); });
}

std::optional<Mover> SceneState::mover(Entity entity) const {
  const auto bounds = [&](const Transform& transform) {
    geometry::BrushShaper shaper;
    return measure(entity, transform, shaper);
  };
  return mover_of(spawn(entity), bounds, motion_.triggering());
}

}  // namespace d3map::spatial
