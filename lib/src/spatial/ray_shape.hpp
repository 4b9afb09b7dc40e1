// A viewable in the form that rays are tested against.
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "d3map/scene.hpp"
#include "spatial/bvh.hpp"

namespace d3map::spatial {

/// The t from 0 up at which origin + t·direction meets the triangle, from either side.
std::optional<double> meet_triangle(const Vec3& origin, const Vec3& direction, const Vec3& corner, const Vec3& edge_a,
                                    const Vec3& edge_b);

/// The search for one ray's nearest hit.
struct RaySearch {
  Vec3 origin;
  /// Of length 1.
  Vec3 direction;
  /// The ray's length, then the distance of the best hit.
  double limit;
  const Scene::HitFilter& accept;
  std::optional<Hit> best;

  /// `normal` has any length, and may point either way.
  void offer(Node node, std::size_t face, std::string_view material, double distance, const Vec3& normal);
};

/// Triangles in a node's own space, which all the entities that show one model share.
class TriangleSet {
 public:
  void add(const Surface& surface, const Transform& transform, std::size_t face);
  /// After the last add().
  void finish();
  void cast(RaySearch& search, Node node, const Transform& to_local) const;

 private:
  struct Triangle {
    Vec3 corner;
    Vec3 edge_a;
    Vec3 edge_b;
    std::size_t part;
  };
  struct Part {
    std::string_view material;
    std::size_t face;
  };

  std::vector<Triangle> triangles_;
  std::vector<Part> parts_;
  Bvh bvh_;
};

class RayShape {
 public:
  RayShape(Brush brush, const Transform& to_world);
  RayShape(std::shared_ptr<const TriangleSet> triangles, const Transform& to_world);

  void cast(RaySearch& search, Node node) const;

 private:
  struct Side {
    std::string_view material;
    std::size_t face;
  };
  struct Placed {
    std::shared_ptr<const TriangleSet> triangles;
    Transform to_local;
  };

  /// In world space, and apart from the sides, which only a hit needs.
  std::vector<Plane> planes_;
  std::vector<Side> sides_;
  std::unique_ptr<const Placed> placed_;
};

}  // namespace d3map::spatial
