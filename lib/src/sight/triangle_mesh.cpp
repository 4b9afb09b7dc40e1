#include "sight/triangle_mesh.hpp"
#include "spatial/ray_shape.hpp"

namespace d3map::sight {

void TriangleMesh::add(std::span<const Vertex> more, std::span<const std::uint32_t> indices, const Look& look) {
  const auto first = static_cast<std::uint32_t>(vertices_.size()), number = static_cast<std::uint32_t>(looks_.size());
  vertices_.insert(vertices_.end(), more.begin(), more.end());
  for (const Vertex& vertex : more) bounds_.add(vertex.position);
  for (std::size_t i = 0; i + 2 < indices.size(); i += 3)
    triangles_.push_back({{first + indices[i], first + indices[i + 1], first + indices[i + 2]}, number});
  looks_.push_back(look);
  traits_ |= look.traits;
}

Box TriangleMesh::box_of(const Triangle& triangle) const {
  Box box;
  for (const std::uint32_t index : triangle.corners) box.add(vertices_[index].position);
  return box;
}

const spatial::Bvh* TriangleMesh::index() const {
  constexpr std::size_t few = 48;
  if (triangles_.size() <= few) return nullptr;
  return &index_.get([this] {
    std::vector<spatial::Bvh::Item> items;
    for (std::uint32_t i = 0; i < triangles_.size(); ++i)
      if (const Box box = box_of(triangles_[i]); spatial::Bvh::can_hold(box)) items.push_back({box, i});
    return spatial::Bvh(items);
  });
}

std::optional<TriangleMesh::Hit> TriangleMesh::cast(const Vec3& origin, const Vec3& direction, double limit,
                                                    Traits wanted) const {
  std::optional<Hit> best;
  const auto try_triangle = [&](std::uint32_t number) {
    const Triangle& triangle = triangles_[number];
    if ((looks_[triangle.look].traits & wanted) == 0) return;
    const Vec3& start = corner(triangle, 0).position;
    const std::optional<double> at = spatial::meet_triangle(
        origin, direction, start, corner(triangle, 1).position - start, corner(triangle, 2).position - start);
    if (!at || *at > limit) return;
    limit = *at;
    best = Hit{*at, &triangle};
  };
  if (const spatial::Bvh* bvh = index()) {
    bvh->traverse(origin, direction, limit, try_triangle);
  } else {
    for (std::uint32_t i = 0; i < triangles_.size(); ++i) try_triangle(i);
  }
  return best;
}

void TriangleMesh::touching(const Box& box, base::FunctionRef<bool(const Triangle&)> visit) const {
  const auto try_triangle = [&](std::uint32_t i) {
    return !box_of(triangles_[i]).touches(box) || visit(triangles_[i]);
  };
  // Going through all triangles once costs less than sorting them into an index.
  const bool takes_much = 16 * (box.size().x * box.size().y) > bounds_.size().x * bounds_.size().y;
  if (const spatial::Bvh* bvh = takes_much ? nullptr : index()) return bvh->touching(box, try_triangle);
  for (std::uint32_t i = 0; i < triangles_.size(); ++i)
    if (!try_triangle(i)) return;
}

}  // namespace d3map::sight
