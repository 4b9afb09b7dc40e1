#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <vector>

#include "d3map/scene.hpp"
#include "scene/storage.hpp"
#include "spatial/appearance.hpp"
#include "spatial/binds.hpp"
#include "spatial/box_union.hpp"
#include "spatial/brush_models.hpp"
#include "spatial/motion.hpp"
#include "spatial/octree.hpp"

namespace d3map::geometry {
class BrushShaper;
}

namespace d3map::spatial {

class RayIndex;
class SceneState;

Sphere sphere_around(const Box& box);

/// A node of the graph as a viewable. The state holds its bounds.
class NodeViewable final : public Occupant {
 public:
  NodeViewable(const SceneState& state, Node node) : state_(state), node_(node) {}
  Node node() const override { return node_; }
  Box bounds() const override;
  bool visible() const override;
  void meshes(const MeshVisitor& visit) const override;

  /// Enters the tree, moves in it or leaves it, as the node's bounds and children now demand.
  void settle_in(Octree& tree);

 private:
  const SceneState& state_;
  Node node_;
};

/// What a Scene holds. Call one of the functions that are not const before reading anything else.
class SceneState {
 public:
  struct NodeData {
    Box bounds;
    /// The node whose bounds count this one's, and where in its BoxUnion, if it has one.
    scene::NodeId counted_in = scene::no_node;
    BoxUnion::Slot slot = 0;
  };
  struct EntityData {
    /// To the world, at the scene's time.
    Transform placement;
    /// The brush entity whose primitives this one shows, by naming it as its `model`.
    std::optional<Entity> lender;
    /// Its name if it has primitives, else its `model`.
    std::string_view model;
    /// Changes with the keys that the local coordinates of its primitives depend on.
    std::size_t origin_mark = 0;
    bool has_primitives = false;
    bool visible = true;
  };

  SceneState(const Map& map, const assets::Game* game);
  ~SceneState();

  /// Each builds what it returns when first asked, and brings it up to date.
  const SceneState& bounds_up_to_date();
  /// The same, for a caller that has shaped the brushes already: their local boxes by node, empty where unknown.
  void build_with(std::vector<Box> local_bounds);
  const Octree& octree();
  const RayIndex& rays();
  const Binds& binds();
  Sphere sphere(Node node);
  Motion& motion() { return motion_; }

  Node root() const { return root_; }
  const Appearance& appearance() const { return appearance_; }
  const game::Classes& classes() const { return classes_; }
  game::Spawn spawn(Entity entity) const { return classes_.spawn(entity); }
  /// Whether it is the root or hangs from it.
  bool holds(Node node) const;
  /// Empty for a node of another map, and for one that is not in the graph.
  const NodeData& data(Node node) const;
  const EntityData& entity_data(Entity entity) const { return entities_[scene::node_record(entity).detail]; }
  const Viewable& viewable(Node node) const { return viewables_[node.id()]; }
  /// Whether it has bounds of its own, as opposed to none or those of its children.
  bool is_viewable(Node node) const { return node.child_count() == 0 && !data(node).bounds.empty(); }

  /// These take a node that is in the graph.
  Pose pose(Node node) const;
  Transform to_world(Node node) const;
  bool is_visible(Node node) const;
  /// Around what an entity or a primitive shows, were it placed by `to_world`.
  Box measure(Node node, const Transform& to_world, geometry::BrushShaper& shaper) const;
  /// Its meshes, were it placed so, each with the number that Hit::face gives it.
  void surfaces(Node node, const Transform& to_world,
                base::FunctionRef<void(const Surface&, const Transform&, std::size_t face)> visit) const;
  /// The controller that the entity has from its keys.
  std::optional<Mover> mover(Entity entity) const;

  /// How many boxes have been computed, from geometry or from other boxes, since the scene was made.
  std::size_t boxes_computed() const { return boxes_computed_; }

 private:
  class Update;
  Sphere merged_sphere(Node node);

  Node root_;
  game::Classes classes_;
  Appearance appearance_;
  Motion motion_;
  std::vector<NodeData> nodes_;
  std::vector<EntityData> entities_;
  std::deque<NodeViewable> viewables_;
  /// Of the parents with many children whose bounds have changed since they were first computed.
  std::unordered_map<scene::NodeId, BoxUnion> unions_;
  /// Of the parents that have been asked since they last changed.
  std::unordered_map<scene::NodeId, Sphere> spheres_;
  /// Only during build_with().
  std::vector<Box> local_bounds_;
  IdsByModel lenders_;
  std::optional<IdsByModel> borrowers_;
  std::optional<Binds> binds_;
  std::optional<Octree> octree_;
  std::unique_ptr<RayIndex> rays_;
  std::size_t boxes_computed_ = 0;

  /// How much of the map's journal has been read; nothing before the first update.
  std::optional<std::size_t> journal_read_;
  bool groups_merged_ = false;
  std::mutex mutex_;
  /// One more than the sum of the map's and the motion's revisions at the last update.
  std::atomic<std::size_t> seen_ = 0;
  std::once_flag octree_built_;
  std::once_flag rays_built_;
};

struct Access {
  /// The game, if there is one, must outlive the scene.
  static Scene scene(const Map& map, const assets::Game* game) {
    return Scene(std::make_unique<SceneState>(map, game));
  }
  static SceneState& state(const Scene& scene) { return *scene.state_; }
};

}  // namespace d3map::spatial
