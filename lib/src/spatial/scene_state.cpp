#include "spatial/scene_state.hpp"

#include "base/parallel.hpp"
#include "geometry/surfaces.hpp"
#include "scene/numbering.hpp"

namespace d3map::spatial {
namespace {

bool is_in_graph(Node node, Node root) {
  const std::optional<Entity> entity = scene::entity_of(node);
  return entity && entity->parent() == root;
}

Sphere sphere_around(const Box& box) {
  return box.empty() ? Sphere() : Sphere{box.center(), glm::length(box.size()) / 2};
}

}  // namespace

Box NodeViewable::bounds() const { return state_.data(node_).bounds; }

void NodeViewable::meshes(const MeshVisitor& visit) const {
  const Entity entity = *scene::entity_of(node_);
  const SceneState::EntityData& data = state_.entity_data(entity);
  const auto show = [&](Primitive primitive) {
    geometry::for_each_surface(
        primitive, [&](std::string_view material) { return state_.appearance().image_size(material); },
        [&](const Surface& surface, std::size_t /*part*/) { visit(surface, data.placement); });
  };
  if (const std::optional<Primitive> primitive = node_.as<Primitive>()) return show(*primitive);
  if (!data.lender) return state_.appearance().meshes(entity, data.placement, visit);
  for (const Primitive primitive : data.lender->primitives()) show(primitive);
}

/// Recomputes the bounds of the nodes that edits have touched since the last time, and of those above them.
class SceneState::Update {
 public:
  explicit Update(SceneState& state)
      : state_(state),
        storage_(scene::Access::storage(state.root_)),
        touched_(storage_.nodes.size(), state.seen_ == 0) {
    state_.nodes_.resize(storage_.nodes.size());
    state_.entities_.resize(storage_.entities.size());
    while (state_.viewables_.size() < storage_.nodes.size())
      state_.viewables_.emplace_back(
          state_, scene::Access::node(storage_, static_cast<scene::NodeId>(state_.viewables_.size())));
  }

  void run() {
    if (state_.seen_ > 0) read_journal();
    place_entities();
    measure_leaves();
    for (const Entity entity : Children<Entity>(state_.root_))
      if (touched_[entity.id()] && entity.child_count() > 0) merge_children(entity);
    merge_children(state_.root_);
    if (state_.octree_) state_.octree_->refit();
  }

 private:
  void read_journal() {
    for (std::size_t i = state_.seen_ - 1; i < storage_.journal.size(); ++i) {
      const Node node = scene::Access::node(storage_, storage_.journal[i]);
      if (touched_[node.id()] || node == state_.root_) continue;
      touched_[node.id()] = true;
      if (is_in_graph(node, state_.root_)) {
        touched_[node.parent()->id()] = true;
        continue;
      }
      set_bounds(node, {});
      for (const Node child : node.children()) set_bounds(child, {});
    }
  }

  void place_entities() {
    // The engine finds a brush model by its name, ignoring case.
    std::unordered_map<std::string_view, Entity, base::HashIgnoringCase, base::SameIgnoringCase> brush_models;
    for (const Entity entity : Children<Entity>(state_.root_))
      if (entity.child_count() > 0 && !entity.name().empty()) brush_models.emplace(entity.name(), entity);

    for (const Entity entity : Children<Entity>(state_.root_)) {
      EntityData now{entity.placement()};
      if (entity.child_count() == 0)
        if (const auto found = brush_models.find(entity.value("model")); found != brush_models.end())
          now.lender = found->second;
      EntityData& data = state_.entities_[scene::node_record(entity).detail];
      if (now.placement != data.placement || now.lender != data.lender || (now.lender && touched_[now.lender->id()]))
        touched_[entity.id()] = true;
      data = now;
      if (!touched_[entity.id()]) continue;
      if (entity.child_count() == 0) leaves_.push_back(entity);
      for (const Node child : entity.children()) leaves_.push_back(child);
    }
  }

  Box leaf_bounds(Node leaf, geometry::BrushShaper& shaper) const {
    const Entity entity = *scene::entity_of(leaf);
    const EntityData& data = state_.entity_data(entity);
    if (const std::optional<Primitive> primitive = leaf.as<Primitive>())
      return geometry::primitive_bounds(*primitive, data.placement, shaper);
    if (!data.lender) return state_.appearance_.bounds(entity, data.placement);
    Box box;
    for (const Primitive primitive : data.lender->primitives())
      box.add(geometry::primitive_bounds(primitive, data.placement, shaper));
    return box;
  }

  void measure_leaves() {
    base::parallel_ranges(leaves_.size(), 256, [&](std::size_t begin, std::size_t end) {
      geometry::BrushShaper shaper;
      for (std::size_t i = begin; i < end; ++i) {
        NodeData& data = state_.nodes_[leaves_[i].id()];
        data.bounds = leaf_bounds(leaves_[i], shaper);
        data.sphere = sphere_around(data.bounds);
      }
    });
    if (state_.octree_)
      for (const Node leaf : leaves_) state_.update_octree(leaf);
  }

  void set_bounds(Node node, const Box& box, const Sphere& sphere = {}) {
    state_.nodes_[node.id()].bounds = box;
    state_.nodes_[node.id()].sphere = sphere;
    if (state_.octree_) state_.update_octree(node);
  }

  void merge_children(Node parent) {
    Box box;
    Sphere merged;
    for (const Node child : parent.children()) {
      box.add(state_.nodes_[child.id()].bounds);
      merged.add(state_.nodes_[child.id()].sphere);
    }
    const Sphere around = sphere_around(box);
    set_bounds(parent, box, around.radius <= merged.radius ? around : merged);
  }

  SceneState& state_;
  const scene::Storage& storage_;
  std::vector<bool> touched_;
  std::vector<Node> leaves_;
};

const SceneState& SceneState::bounds_up_to_date() {
  const std::size_t now = scene::Access::storage(root_).journal.size() + 1;
  if (seen_.load(std::memory_order_acquire) == now) return *this;
  const std::lock_guard lock(mutex_);
  if (seen_ != now) Update(*this).run();
  seen_.store(now, std::memory_order_release);
  return *this;
}

const Octree& SceneState::octree() {
  bounds_up_to_date();
  if (octree_built_.load(std::memory_order_acquire)) return *octree_;
  const std::lock_guard lock(mutex_);
  if (!octree_) {
    octree_.emplace();
    for (const NodeViewable& viewable : viewables_) update_octree(viewable.node());
    octree_->refit();
  }
  octree_built_.store(true, std::memory_order_release);
  return *octree_;
}

const SceneState::NodeData& SceneState::data(Node node) const {
  static const NodeData nothing;
  const bool known = &scene::Access::storage(node) == &scene::Access::storage(root_) && node.id() < nodes_.size();
  return known ? nodes_[node.id()] : nothing;
}

void SceneState::update_octree(Node node) {
  NodeData& data = nodes_[node.id()];
  const bool belongs = !data.bounds.empty() && node.child_count() == 0;
  if (belongs && data.in_octree) {
    octree_->move(*data.in_octree, data.bounds);
  } else if (belongs) {
    data.in_octree = octree_->insert(viewable(node), data.bounds);
  } else if (data.in_octree) {
    octree_->remove(*std::exchange(data.in_octree, std::nullopt));
  }
}

}  // namespace d3map::spatial
