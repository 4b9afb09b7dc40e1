#include "spatial/ray_index.hpp"

#include <cmath>

namespace d3map::spatial {

RayIndex::RayIndex(const SceneState& state) : state_(state) { rebuild(); }

bool RayIndex::can_be_hit(Node node) const {
  return state_.is_viewable(node) && state_.data(node).bounds.size() != Vec3(0);
}

void RayIndex::rebuild() {
  slots_.resize(scene::Access::storage(state_.root()).nodes.size());
  in_octree_.clear();
  octree_.emplace();
  std::vector<Bvh::Item> items;
  for (scene::NodeId id = 0; id < slots_.size(); ++id) {
    const Node node = scene::Access::node(scene::Access::storage(state_.root()), id);
    if (!can_be_hit(node)) continue;
    slots_[id].in_bvh = Bvh::can_hold(state_.data(node).bounds);
    if (slots_[id].in_bvh) {
      items.push_back({state_.data(node).bounds, id});
    } else {
      keep_in_octree(node);
    }
  }
  bvh_ = Bvh(items);
  bvh_size_ = items.size();
  changes_ = 0;
  octree_->refit();
}

void RayIndex::keep_in_octree(Node node) {
  const auto [entry, added] = in_octree_.try_emplace(node.id(), state_, node);
  entry->second.settle_in(*octree_);
  changes_ += added ? 1 : 0;
}

void RayIndex::changed(Node node) {
  if (node.id() >= slots_.size()) slots_.resize(node.id() + 1);
  Slot& slot = slots_[node.id()];
  delete slot.shape.exchange(nullptr);
  slot.in_bvh = false;
  if (can_be_hit(node) || in_octree_.contains(node.id())) keep_in_octree(node);
}

void RayIndex::refit() {
  if (changes_ > 64 + bvh_size_ / 4) return rebuild();
  octree_->refit();
}

std::shared_ptr<const TriangleSet> RayIndex::make_triangles(Node node) const {
  auto triangles = std::make_shared<TriangleSet>();
  state_.surfaces(node, {}, [&](const Surface& surface, const Transform& to_local, std::size_t face) {
    triangles->add(surface, to_local, face);
  });
  triangles->finish();
  return triangles;
}

std::unique_ptr<const RayShape> RayIndex::make_shape(Node node) const {
  const Transform to_world = state_.to_world(node);
  if (const std::optional<Brush> brush = node.as<Brush>()) return std::make_unique<RayShape>(*brush, to_world);
  const std::optional<Entity> entity = node.as<Entity>();
  if (!entity || state_.entity_data(*entity).lender) return std::make_unique<RayShape>(make_triangles(node), to_world);
  const std::lock_guard lock(models_mutex_);
  std::shared_ptr<const TriangleSet>& model =
      models_[{entity->classname(), entity->find("model"), entity->find("skin")}];
  if (!model) model = make_triangles(node);
  return std::make_unique<RayShape>(model, to_world);
}

const RayShape& RayIndex::shape(Node node) const {
  std::atomic<const RayShape*>& kept = slots_[node.id()].shape;
  const RayShape* known = kept.load(std::memory_order_acquire);
  if (known != nullptr) return *known;
  std::unique_ptr<const RayShape> made = make_shape(node);
  return kept.compare_exchange_strong(known, made.get(), std::memory_order_acq_rel) ? *made.release() : *known;
}

std::optional<Hit> RayIndex::cast(const Ray& ray, const Scene::HitFilter& accept) const {
  const double length = glm::length(ray.direction);
  if (!std::isnormal(length) || !std::isfinite(ray.origin.x + ray.origin.y + ray.origin.z) || !(ray.length >= 0))
    return std::nullopt;
  RaySearch search{ray.origin, ray.direction / length, ray.length, accept};
  const scene::Storage& storage = scene::Access::storage(state_.root());
  bvh_.traverse(search.origin, search.direction, search.limit, [&](scene::NodeId id) {
    const Node node = scene::Access::node(storage, id);
    if (slots_[id].in_bvh) shape(node).cast(search, node);
  });
  octree_->query(
      [&](const Box& box) {
        const bool met = entry_into(box.grown(1e-5), search.origin, search.direction, search.limit).has_value();
        return met ? Overlap::partial : Overlap::outside;
      },
      [&](const Viewable& viewable) { shape(viewable.node()).cast(search, viewable.node()); });
  return search.best;
}

}  // namespace d3map::spatial
