#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "spatial/ray_shape.hpp"
#include "spatial/scene_state.hpp"

namespace d3map::spatial {

/// Finds what rays hit. Viewables lie in a Bvh, which is the faster to traverse, until they change; from then on they
/// lie in an octree, which is the faster to change. A viewable's shape is made when a ray first meets its box.
class RayIndex {
 public:
  explicit RayIndex(const SceneState& state);

  /// After the node's bounds have been recomputed, or it has left the graph.
  void changed(Node node);
  /// After the last call of changed(), and before the next ray.
  void refit();
  std::optional<Hit> cast(const Ray& ray, const Scene::HitFilter& accept) const;

 private:
  /// Rays on any thread race to fill it.
  struct Slot {
    Slot() = default;
    Slot(Slot&& other) noexcept : shape(other.shape.exchange(nullptr)), in_bvh(other.in_bvh) {}
    ~Slot() { delete shape.load(); }

    mutable std::atomic<const RayShape*> shape = nullptr;
    bool in_bvh = false;
  };

  void rebuild();
  bool can_be_hit(Node node) const;
  void keep_in_octree(Node node);
  const RayShape& shape(Node node) const;
  std::unique_ptr<const RayShape> make_shape(Node node) const;
  std::shared_ptr<const TriangleSet> make_triangles(Node node) const;

  const SceneState& state_;
  std::vector<Slot> slots_;  // by node
  Bvh bvh_;
  std::size_t bvh_size_ = 0;
  /// How many viewables have moved to the octree since the Bvh was built.
  std::size_t changes_ = 0;
  std::unordered_map<scene::NodeId, NodeViewable> in_octree_;
  std::optional<Octree> octree_;

  mutable std::mutex models_mutex_;
  /// By class, model and skin.
  mutable std::map<std::array<std::optional<std::string_view>, 3>, std::shared_ptr<const TriangleSet>> models_;
};

}  // namespace d3map::spatial
