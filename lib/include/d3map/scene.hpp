// What follows from a map's graph: surfaces, bounds, and what a camera sees.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "d3map/camera.hpp"
#include "d3map/map.hpp"

namespace d3map {

namespace spatial {
struct Access;
class SceneState;
}  // namespace spatial

/// Triangles of one material.
struct Surface {
  std::string_view material;
  std::vector<Vertex> vertices;
  /// One for each vertex, of length 1.
  std::vector<Vec3> normals;
  /// Three for each triangle, clockwise seen from the front.
  std::vector<std::uint32_t> indices;
};

/// Something that can be seen: a primitive, or an entity without primitives.
class Viewable {
 public:
  using MeshVisitor = std::function<void(const Surface& surface, const Transform& to_world)>;

  virtual ~Viewable() = default;
  virtual Node node() const = 0;
  /// In world space.
  virtual Box bounds() const = 0;
  /// A surface lasts only for the call.
  virtual void meshes(const MeshVisitor& visit) const = 0;
};

/// The work that a query did.
struct QueryCounts {
  std::size_t cells_tested = 0;
  std::size_t viewables_tested = 0;
  std::size_t viewables_found = 0;
};

/// Built when first needed, and brought up to date after each edit of the map, which must outlive it.
/// Any number of threads may query it while nobody edits.
class Scene {
 public:
  using Visitor = std::function<void(const Viewable&)>;

  explicit Scene(const Map& map);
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

 private:
  friend spatial::Access;
  explicit Scene(std::unique_ptr<spatial::SceneState> state);
  std::unique_ptr<spatial::SceneState> state_;
};

}  // namespace d3map
