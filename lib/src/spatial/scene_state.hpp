#pragma once

#include <atomic>
#include <deque>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <vector>

#include "base/text.hpp"
#include "d3map/scene.hpp"
#include "scene/storage.hpp"
#include "spatial/appearance.hpp"
#include "spatial/octree.hpp"

namespace d3map::spatial {

class SceneState;

/// A node of the graph as a viewable. The state holds one for every node, and its bounds.
class NodeViewable final : public Viewable {
 public:
  NodeViewable(const SceneState& state, Node node) : state_(state), node_(node) {}
  Node node() const override { return node_; }
  Box bounds() const override;
  void meshes(const MeshVisitor& visit) const override;

 private:
  const SceneState& state_;
  Node node_;
};

/// What a Scene holds. Call bounds_up_to_date() or octree() before reading anything else.
class SceneState {
 public:
  struct NodeData {
    Box bounds;
    Sphere sphere;
    std::optional<Octree::Handle> in_octree;
  };
  struct EntityData {
    Transform placement;
    /// The brush entity whose primitives this one shows, by naming it as its `model`.
    std::optional<Entity> lender;
  };

  SceneState(const Map& map, const assets::Game* game) : root_(map.root()), appearance_(game) {}

  const SceneState& bounds_up_to_date();
  const Octree& octree();

  Node root() const { return root_; }
  const Appearance& appearance() const { return appearance_; }
  /// Empty for a node of another map, and for one that is not in the graph.
  const NodeData& data(Node node) const;
  const EntityData& entity_data(Entity entity) const { return entities_[scene::node_record(entity).detail]; }
  const Viewable& viewable(Node node) const { return viewables_[node.id()]; }

 private:
  class Update;
  void update_octree(Node node);

  Node root_;
  Appearance appearance_;
  std::vector<NodeData> nodes_;
  std::vector<EntityData> entities_;
  std::deque<NodeViewable> viewables_;
  std::optional<Octree> octree_;

  std::mutex mutex_;
  /// One more than the length of the map's journal when the bounds were computed; 0 before.
  std::atomic<std::size_t> seen_ = 0;
  std::atomic<bool> octree_built_ = false;
};

struct Access {
  /// The game, if there is one, must outlive the scene.
  static Scene scene(const Map& map, const assets::Game* game) {
    return Scene(std::make_unique<SceneState>(map, game));
  }
  static SceneState& state(const Scene& scene) { return *scene.state_; }
};

}  // namespace d3map::spatial
