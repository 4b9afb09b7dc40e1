#pragma once

#include <vector>

#include "spatial/scene_state.hpp"

namespace d3map::spatial {

/// Recomputes what edits and motion have touched since the last time, and the bounds above that.
class SceneState::Update {
 public:
  explicit Update(SceneState& state);
  void run();

 private:
  /// Ids in any order, and perhaps repeated, until tidy() has been called.
  using Ids = std::vector<scene::NodeId>;

  void read_journal();
  void describe_entities();
  void find_lenders();
  void update_binds();
  void update_movers();
  void place_at_rest();
  void place_in_motion();
  Transform inherited_by(Entity follower) const;
  void measure_leaves();
  void merge_parents();

  void set_bounds(Node changed, const Box& box);
  void forget(Node gone);
  Box merged_children(Node parent);

  Node node(scene::NodeId id) const { return scene::Access::node(storage_, id); }
  Entity entity(scene::NodeId id) const { return *node(id).as<Entity>(); }
  EntityData& data(scene::NodeId entity) { return state_.entities_[storage_.nodes[entity].detail]; }

  SceneState& state_;
  const scene::Storage& storage_;
  const bool first_;
  /// Entities whose keys or primitives may have changed, including those that have left the graph.
  Ids edited_;
  /// Entities in the graph that may have moved.
  Ids to_place_;
  /// Entities in the graph all of whose geometry is to be measured.
  Ids displaced_;
  /// Primitives, and entities without any, in the graph.
  Ids to_measure_;
  /// Entities that have primitives whose bounds have changed.
  Ids to_merge_;
  /// Names of brush models that have changed.
  std::vector<std::string_view> models_;
};

}  // namespace d3map::spatial
