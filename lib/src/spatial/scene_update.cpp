#include "spatial/scene_update.hpp"

#include <algorithm>
#include <unordered_set>

#include "base/numbers.hpp"
#include "base/parallel.hpp"
#include "geometry/brush_shape.hpp"
#include "spatial/ray_index.hpp"

namespace d3map::spatial {
namespace {

using scene::NodeId;

/// Up to here, merging a parent's children anew is cheaper than keeping a BoxUnion.
constexpr std::size_t few_children = 16;

void tidy(std::vector<NodeId>& ids) {
  // Mostly two sorted runs.
  const auto rest = std::ranges::is_sorted_until(ids);
  if (!std::is_sorted(rest, ids.end())) std::sort(rest, ids.end());
  std::ranges::inplace_merge(ids, rest);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

void append(std::vector<NodeId>& ids, const std::vector<NodeId>& more) {
  ids.insert(ids.end(), more.begin(), more.end());
}

/// An edited value is new text at a new address, and no text is ever freed.
std::size_t origin_mark(Entity entity) {
  std::size_t mark = 1;
  for (const KeyValue& pair : entity.keys())
    if (base::same_ignoring_case(pair.key, "origin") || base::same_ignoring_case(pair.key, "classname"))
      mark = mark * 1000003 + std::hash<const void*>()(pair.value.data());
  return mark;
}

bool merges_groups(Node root) {
  const std::optional<Node> world = root.first_child();
  return world && base::leading_integer(world->as<Entity>()->value("moveFuncGroups")) != 0;
}

}  // namespace

SceneState::Update::Update(SceneState& state)
    : state_(state), storage_(scene::Access::storage(state.root_)), first_(!state.journal_read_) {
  state_.nodes_.resize(storage_.nodes.size());
  state_.entities_.resize(storage_.entities.size());
  while (state_.viewables_.size() < storage_.nodes.size())
    state_.viewables_.emplace_back(state_, node(static_cast<NodeId>(state_.viewables_.size())));
}

void SceneState::Update::run() {
  read_journal();
  describe_entities();
  find_lenders();
  update_binds();
  if (state_.motion_.revision() == 0) {
    place_at_rest();
  } else {
    update_movers();
    place_in_motion();
  }
  measure_leaves();
  merge_parents();
  if (state_.octree_) state_.octree_->refit();
  if (state_.rays_) state_.rays_->refit();
}

void SceneState::Update::read_journal() {
  const bool merged = merges_groups(state_.root_);
  bool everything = std::exchange(state_.groups_merged_, merged) != merged || first_;
  for (std::size_t i = state_.journal_read_.value_or(storage_.journal.size()); i < storage_.journal.size(); ++i) {
    const Node touched = node(storage_.journal[i]);
    if (touched == state_.root_) {
      everything = true;
    } else if (touched.kind() == NodeKind::entity) {
      edited_.push_back(touched.id());
    } else if (state_.holds(touched)) {
      edited_.push_back(touched.parent()->id());
      to_measure_.push_back(touched.id());
    } else {
      forget(touched);
    }
  }
  state_.journal_read_ = storage_.journal.size();
  if (everything)
    for (const Node child : state_.root_.children()) edited_.push_back(child.id());
  tidy(edited_);
}

void SceneState::Update::describe_entities() {
  if (!first_ && !edited_.empty() && !state_.borrowers_) {
    state_.borrowers_.emplace();
    for (const Node child : state_.root_.children())
      if (!data(child.id()).has_primitives) state_.borrowers_->add(data(child.id()).model, child.id());
  }
  const auto note_model = [this](const EntityData& of) {
    if (of.has_primitives && !first_) models_.push_back(of.model);
  };
  for (const NodeId id : edited_) {
    const Entity edited = entity(id);
    EntityData& its = data(id);
    note_model(its);
    if (!first_) (its.has_primitives ? state_.lenders_ : *state_.borrowers_).remove(its.model, id);
    if (edited.parent() != state_.root_) {
      its = {};
      for (const Node child : edited.children()) forget(child);
      forget(edited);
      continue;
    }
    its.has_primitives = edited.child_count() > 0;
    its.model = its.has_primitives ? edited.name() : edited.value("model");
    note_model(its);
    if (its.has_primitives || !first_) (its.has_primitives ? state_.lenders_ : *state_.borrowers_).add(its.model, id);
    const std::size_t mark = origin_mark(edited);
    if (std::exchange(its.origin_mark, mark) != mark || !its.has_primitives) displaced_.push_back(id);
    if (its.has_primitives) to_merge_.push_back(id);
    to_place_.push_back(id);
  }
}

void SceneState::Update::find_lenders() {
  std::unordered_set<std::string_view, base::HashIgnoringCase, base::SameIgnoringCase> seen;
  for (const std::string_view model : models_) {
    if (!seen.insert(model).second) continue;
    for (const NodeId borrower : state_.borrowers_->find(model)) {
      to_place_.push_back(borrower);
      displaced_.push_back(borrower);
    }
  }
  tidy(to_place_);
  for (const NodeId id : to_place_) {
    EntityData& its = data(id);
    its.lender.reset();
    if (its.has_primitives) continue;
    if (const std::set<NodeId>& lenders = state_.lenders_.find(its.model); !lenders.empty())
      its.lender = entity(*lenders.begin());
  }
}

void SceneState::Update::update_binds() {
  std::optional<Binds>& binds = state_.binds_;
  if (binds && std::ranges::all_of(edited_, [&](NodeId id) { return binds->holds_for(entity(id)); })) return;
  const std::optional<Binds> before = std::exchange(binds, std::nullopt);
  // At rest, a bind moves nothing.
  if (state_.motion_.revision() == 0) return;
  binds.emplace(state_.root_, state_.classes_);
  if (!before) return;
  for (const Binds::Link& link : binds->links()) {
    const Binds::Link* old = before->find(link.entity);
    if (old == nullptr || old->master != link.master) to_place_.push_back(link.entity.id());
  }
}

void SceneState::Update::update_movers() {
  Motion& motion = state_.motion_;
  if (motion.take_need_for_movers()) {
    for (const Entity each : Children<Entity>(state_.root_)) motion.set_mover(each.id(), state_.mover(each));
  } else if (motion.has_movers()) {
    for (const NodeId id : to_place_) motion.set_mover(id, state_.mover(entity(id)));
  }
  for (const NodeId id : motion.take_changed()) {
    const Node changed = node(id);
    if (changed.kind() == NodeKind::entity) {
      if (state_.holds(changed)) to_place_.push_back(id);
      continue;
    }
    const Transform before = state_.pose(changed).to_parent();
    if (motion.evaluate(id, {}).to_parent() == before || !state_.holds(changed)) continue;
    if (changed != state_.root_) {
      to_measure_.push_back(id);
      to_merge_.push_back(changed.parent()->id());
    } else {
      for (const Node child : changed.children()) to_place_.push_back(child.id());
    }
  }
}

void SceneState::Update::place_at_rest() {
  std::vector<char> moved(to_place_.size());
  base::parallel_ranges(to_place_.size(), 512, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const Pose pose = rest_pose(state_.spawn(entity(to_place_[i])));
      const Transform placement = pose.to_parent();
      EntityData& its = data(to_place_[i]);
      moved[i] = static_cast<char>(std::exchange(its.placement, placement) != placement);
      its.visible = pose.visible;
    }
  });
  for (std::size_t i = 0; i < moved.size(); ++i)
    if (moved[i] != 0) displaced_.push_back(to_place_[i]);
}

Transform SceneState::Update::inherited_by(Entity follower) const {
  const Transform root = state_.to_world(state_.root_);
  const Binds::Link* link = state_.binds_->find(follower);
  if (link == nullptr || !link->master) return root;
  const Pose rest = rest_pose(state_.spawn(*link->master));
  // Both take the master's pivot for their origin.
  const Transform from_pivot{.origin = rest.pivot};
  return inherited_motion(root * rest.to_parent() * from_pivot,
                          state_.entity_data(*link->master).placement * from_pivot, link->orientated) *
         root;
}

void SceneState::Update::place_in_motion() {
  tidy(to_place_);
  std::unordered_set<NodeId> listed(to_place_.begin(), to_place_.end());
  std::vector<std::pair<std::size_t, NodeId>> by_depth;
  for (std::size_t i = 0; i < to_place_.size(); ++i) {
    const Binds::Link* link = state_.binds_->find(entity(to_place_[i]));
    by_depth.emplace_back(link != nullptr ? link->depth : 0, to_place_[i]);
    if (link == nullptr) continue;
    for (const Entity follower : link->followers)
      if (listed.insert(follower.id()).second) to_place_.push_back(follower.id());
  }
  std::ranges::sort(by_depth);
  for (const auto& [depth, id] : by_depth) {
    const Pose pose = state_.motion_.evaluate(id, rest_pose(state_.spawn(entity(id))));
    const Transform placement = inherited_by(entity(id)) * pose.to_parent();
    if (std::exchange(data(id).placement, placement) != placement) displaced_.push_back(id);
    data(id).visible = pose.visible;
  }
}

void SceneState::Update::measure_leaves() {
  tidy(displaced_);
  Ids whole;
  for (const NodeId id : displaced_) {
    (data(id).has_primitives ? to_merge_ : whole).push_back(id);
    for (NodeId child = storage_.nodes[id].first_child; child != scene::no_node; child = storage_.nodes[child].next)
      whole.push_back(child);
  }
  append(to_measure_, whole);
  if (!first_ || state_.motion_.revision() > 0) tidy(to_measure_);

  base::parallel_ranges(to_measure_.size(), 256, [&](std::size_t begin, std::size_t end) {
    geometry::BrushShaper shaper;
    for (std::size_t i = begin; i < end; ++i) {
      const NodeId id = to_measure_[i];
      const Transform to_world = state_.to_world(node(id));
      const bool known =
          id < state_.local_bounds_.size() && !state_.local_bounds_[id].empty() && to_world.axes == Mat3(1);
      state_.nodes_[id].bounds =
          known ? to_world(state_.local_bounds_[id]) : state_.measure(node(id), to_world, shaper);
    }
  });
  for (const NodeId id : to_measure_) set_bounds(node(id), state_.nodes_[id].bounds);
}

void SceneState::Update::merge_parents() {
  tidy(to_merge_);
  for (const NodeId id : to_merge_) set_bounds(node(id), merged_children(node(id)));
  set_bounds(state_.root_, merged_children(state_.root_));
}

Box SceneState::Update::merged_children(Node parent) {
  if (const auto kept = state_.unions_.find(parent.id()); kept != state_.unions_.end()) return kept->second.total();
  BoxUnion* boxes = first_ || parent.child_count() <= few_children ? nullptr : &state_.unions_[parent.id()];
  Box box;
  for (NodeId id = storage_.nodes[parent.id()].first_child; id != scene::no_node; id = storage_.nodes[id].next) {
    NodeData& child = state_.nodes_[id];
    box.add(child.bounds);
    if (boxes != nullptr) child.slot = boxes->add(child.bounds);
  }
  return box;
}

void SceneState::Update::set_bounds(Node changed, const Box& box) {
  ++state_.boxes_computed_;
  NodeData& its = state_.nodes_[changed.id()];
  const NodeId parent = first_ || state_.holds(changed) ? storage_.nodes[changed.id()].parent : scene::no_node;
  const NodeId old_parent = std::exchange(its.counted_in, parent);
  // A box that is not a number must not spread to its parents.
  its.bounds = box.empty() ? Box() : box;
  if (first_) return;

  const auto end = state_.unions_.end(), old_union = state_.unions_.find(old_parent);
  if (old_union != end) old_union->second.remove(its.slot);
  if (const auto new_union = state_.unions_.find(parent); new_union != end)
    its.slot = new_union->second.add(its.bounds);
  state_.spheres_.erase(changed.id());
  if (state_.octree_) state_.viewables_[changed.id()].settle_in(*state_.octree_);
  if (state_.rays_) state_.rays_->changed(changed);
}

void SceneState::Update::forget(Node gone) {
  if (state_.nodes_[gone.id()].counted_in != scene::no_node) set_bounds(gone, {});
  if (gone.kind() == NodeKind::entity) state_.motion_.set_mover(gone.id(), std::nullopt);
}

}  // namespace d3map::spatial
