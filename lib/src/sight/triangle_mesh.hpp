#pragma once

#include <array>
#include <optional>
#include <vector>

#include "base/lazy.hpp"
#include "d3map/node.hpp"
#include "sight/traits.hpp"
#include "spatial/bvh.hpp"

namespace d3map::sight {

struct Look {
  const assets::Material* material = nullptr;
  Traits traits = 0;
};

/// A patch, a polygon mesh or a model, in its own space. Once it is filled, any thread may search it.
class TriangleMesh {
 public:
  struct Triangle {
    /// Clockwise seen from the front.
    std::array<std::uint32_t, 3> corners;
    std::uint32_t look;
  };
  struct Hit {
    /// In lengths of the ray's direction.
    double at;
    const Triangle* triangle;
  };

  void add(std::span<const Vertex> more, std::span<const std::uint32_t> indices, const Look& look);

  const Box& bounds() const { return bounds_; }
  /// Of all its triangles together.
  Traits traits() const { return traits_; }
  std::span<const Look> looks() const { return looks_; }
  std::span<const Triangle> triangles() const { return triangles_; }
  const Vertex& corner(const Triangle& triangle, std::size_t index) const { return vertices_[triangle.corners[index]]; }

  /// The nearest triangle with one of the traits, from either side, between origin and origin + limit·direction.
  std::optional<Hit> cast(const Vec3& origin, const Vec3& direction, double limit, Traits wanted) const;
  /// Those whose boxes touch this one, until `visit` returns false.
  void touching(const Box& box, base::FunctionRef<bool(const Triangle&)> visit) const;

 private:
  Box box_of(const Triangle& triangle) const;
  /// Null if there are so few triangles that it is quicker to try them all.
  const spatial::Bvh* index() const;

  std::vector<Vertex> vertices_;
  std::vector<Triangle> triangles_;
  std::vector<Look> looks_;
  Box bounds_;
  Traits traits_ = 0;
  mutable base::Lazy<spatial::Bvh> index_;
};

}  // namespace d3map::sight
