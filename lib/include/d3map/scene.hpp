// What follows from a map's graph: surfaces, bounds, motion, and what a camera, a light or a ray finds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "d3map/camera.hpp"
#include "d3map/controller.hpp"
#include "d3map/map.hpp"

namespace d3map {

namespace spatial {
struct Access;
class SceneState;
}  // namespace spatial

/// Something that can be seen: a primitive, or an entity without primitives.
class Viewable {
 public:
  using MeshVisitor = std::function<void(const Surface& surface, const Transform& to_world)>;

  virtual ~Viewable() = default;
  virtual Node node() const = 0;
  /// In world space, at the scene's time.
  virtual Box bounds() const = 0;
  /// False if it or a node above it is hidden, as by the key `hide`.
  virtual bool visible() const = 0;
  /// A surface lasts only for the call.
  virtual void meshes(const MeshVisitor& visit) const = 0;
};

/// The space that a light fills: a box for a point light, a pyramid for a projected one.
struct LightVolume {
  Frustum frustum;
  /// Around its corners.
  Box bounds;

  /// `outside` only if the box misses `bounds` or lies wholly in front of one plane.
  Overlap overlap(const Box& box) const { return bounds.touches(box) ? frustum.overlap(box) : Overlap::outside; }
};

struct Ray {
  Vec3 origin{0};
  /// Of any length. Nothing is hit if it is zero.
  Vec3 direction{1, 0, 0};
  /// How far it reaches, in world units.
  double length = std::numeric_limits<double>::infinity();
};

struct Hit {
  /// That of a viewable.
  Node node;
  /// The index of a brush's face or a mesh's polygon; 0 for a patch.
  std::size_t face = 0;
  std::string_view material;
  double distance = 0;
  Vec3 point{0};
  /// Of length 1, on the side that the ray comes from.
  Vec3 normal{0};
};

/// The work that a query did.
struct QueryCounts {
  std::size_t cells_tested = 0;
  std::size_t viewables_tested = 0;
  std::size_t viewables_found = 0;
};

/// Built when first needed, and brought up to date after each edit of the map, which must outlive it.
/// Any number of threads may query it while nobody edits the map or changes the scene. It knows no game data, so
/// no model files or class definitions. One that has been moved from may only be assigned to or destroyed.
class D3MAP_API Scene {
 public:
  using Visitor = std::function<void(const Viewable&)>;
  using HitFilter = std::function<bool(const Hit&)>;

  explicit Scene(const Map& map);
  explicit Scene(const Map&& map) = delete;
  Scene(Scene&&) noexcept;
  Scene& operator=(Scene&&) noexcept;
  ~Scene();

  /// In world space, around the node and all below it. Empty if that encloses nothing or is not in the graph.
  Box bounds(Node node) const;
  Sphere sphere(Node node) const;

  /// Every viewable whose bounds are not empty, in file order.
  void visit(const Visitor& visitor) const;
  /// Those whose bounds are not wholly outside any one plane, in no particular order.
  QueryCounts visit(const Frustum& frustum, const Visitor& visitor) const;
  /// Those whose bounds touch the shape, in no particular order.
  QueryCounts visit(const Box& box, const Visitor& visitor) const;
  QueryCounts visit(const Sphere& sphere, const Visitor& visitor) const;
  QueryCounts visit(const LightVolume& light, const Visitor& visitor) const;

  /// Empty unless the entity is a light.
  std::vector<LightVolume> light_volumes(Entity entity) const;

  /// The nearest hit that `accept` lets through, if it is given. A brush is hit only from outside; patches and
  /// meshes from either side. Of hits at one distance, that of the lowest Node::id() counts.
  std::optional<Hit> cast(const Ray& ray, const HitFilter& accept = {}) const;

  /// Without a time, which is how a scene starts, everything is at rest and no controller runs.
  std::optional<double> time() const;
  void set_time(std::optional<double> seconds);
  /// Takes the place of the controller that an entity has from its keys. With null, the node keeps still.
  Status set_controller(Node node, std::shared_ptr<const Controller> controller);

  /// At the scene's time, before the motion of a master is added.
  Pose pose(Node node) const;
  /// Takes the place of the pose at rest that the map gives; with nothing, that holds again.
  Status set_pose(Node node, const std::optional<Pose>& pose);
  /// From the node's own space, with the motion of its parents and masters.
  Transform to_world(Node node) const;

  /// The entity that `bind` names, and whose motion this one follows. Nothing for the members of a cycle.
  std::optional<Entity> master(Entity entity) const;
  /// In each, every entity is bound to the next, and the last to the first.
  std::vector<std::vector<Entity>> bind_cycles() const;

 private:
  friend spatial::Access;
  explicit Scene(std::unique_ptr<spatial::SceneState> state);
  std::unique_ptr<spatial::SceneState> state_;
};

}  // namespace d3map
