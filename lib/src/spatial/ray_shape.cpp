#include "spatial/ray_shape.hpp"

#include <cmath>
#include <glm/matrix.hpp>
#include <limits>

#include "geometry/brush_shape.hpp"

namespace d3map::spatial {
namespace {

/// Keeps rounding from opening cracks between neighbours, and lets a ray that starts on a surface hit it.
constexpr double tolerance = 1e-9;

bool is_flat(const Transform& transform) { return !std::isnormal(glm::determinant(transform.axes)); }

}  // namespace

// Möller and Trumbore, "Fast, minimum storage ray/triangle intersection", 1997.
std::optional<double> meet_triangle(const Vec3& origin, const Vec3& direction, const Vec3& corner, const Vec3& edge_a,
                                    const Vec3& edge_b) {
  const Vec3 across = glm::cross(direction, edge_b), from_corner = origin - corner;
  const double determinant = glm::dot(edge_a, across);
  if (std::abs(determinant) < 1e-12) return std::nullopt;
  const Vec3 turned = glm::cross(from_corner, edge_a);
  const double scale = 1 / determinant;
  const double a = glm::dot(from_corner, across) * scale, b = glm::dot(direction, turned) * scale;
  const double distance = glm::dot(edge_b, turned) * scale;
  if (!(a >= -tolerance && b >= -tolerance && a + b <= 1 + tolerance && distance >= -tolerance)) return std::nullopt;
  return distance;
}

void RaySearch::offer(Node node, std::size_t face, std::string_view material, double distance, const Vec3& normal) {
  distance = distance > 0 ? distance : 0;
  if (distance > limit) return;
  if (best && distance == limit && std::pair(best->node.id(), best->face) <= std::pair(node.id(), face)) return;
  const Vec3 facing = normal * ((glm::dot(normal, direction) > 0 ? -1 : 1) / glm::length(normal));
  const Hit hit{node, face, material, distance, origin + distance * direction, facing};
  if (accept && !accept(hit)) return;
  best = hit;
  limit = distance;
}

void TriangleSet::add(const Surface& surface, const Transform& transform, std::size_t face) {
  for (std::size_t first = 0; first + 2 < surface.indices.size(); first += 3) {
    const auto corner = [&](std::size_t i) { return transform(surface.vertices[surface.indices[first + i]].position); };
    triangles_.push_back({corner(0), corner(1) - corner(0), corner(2) - corner(0), parts_.size()});
  }
  parts_.push_back({surface.material, face});
}

void TriangleSet::finish() {
  std::vector<Bvh::Item> items;
  for (std::uint32_t id = 0; id < triangles_.size(); ++id) {
    const Triangle& triangle = triangles_[id];
    Box box;
    for (const Vec3& edge : {Vec3(0), triangle.edge_a, triangle.edge_b}) box.add(triangle.corner + edge);
    if (Bvh::can_hold(box)) items.push_back({box, id});
  }
  bvh_ = Bvh(items);
}

void TriangleSet::cast(RaySearch& search, Node node, const Transform& to_local) const {
  // The direction is not normalised, so that distances along it stay the world's.
  const Vec3 origin = to_local(search.origin), direction = to_local.axes * search.direction;
  bvh_.traverse(origin, direction, search.limit, [&](std::uint32_t id) {
    const Triangle& triangle = triangles_[id];
    const std::optional<double> distance =
        meet_triangle(origin, direction, triangle.corner, triangle.edge_a, triangle.edge_b);
    if (!distance) return;
    const Part& part = parts_[triangle.part];
    search.offer(node, part.face, part.material, *distance,
                 glm::transpose(to_local.axes) * glm::cross(triangle.edge_a, triangle.edge_b));
  });
}

RayShape::RayShape(Brush brush, const Transform& to_world) {
  if (is_flat(to_world)) return;
  geometry::BrushShaper shaper;
  const geometry::BrushShape& shape = shaper.shape(brush);
  planes_.reserve(shape.sides.size());
  sides_.reserve(shape.sides.size());
  for (std::size_t face = 0; face < shape.sides.size(); ++face) {
    if (shape.sides[face].vertex_count == 0) continue;
    planes_.push_back(to_world(shape.sides[face].plane));
    sides_.push_back({brush.face(face).material(), face});
  }
}

RayShape::RayShape(std::shared_ptr<const TriangleSet> triangles, const Transform& to_world) {
  if (!is_flat(to_world)) placed_ = std::make_unique<const Placed>(Placed{std::move(triangles), to_world.inverse()});
}

void RayShape::cast(RaySearch& search, Node node) const {
  if (placed_) return placed_->triangles->cast(search, node, placed_->to_local);
  double entry = -std::numeric_limits<double>::infinity(), exit = search.limit;
  const Plane* entered = nullptr;
  for (const Plane& plane : planes_) {
    const double height = plane.distance(search.origin), approach = -glm::dot(plane.normal, search.direction);
    if (approach == 0) {
      if (height > 0) return;
      continue;
    }
    const double distance = height / approach;
    const bool enters_later = approach > 0 && distance > entry;
    entry = enters_later ? distance : entry;
    entered = enters_later ? &plane : entered;
    exit = approach < 0 && distance < exit ? distance : exit;
  }
  if (entered == nullptr || !(entry >= -tolerance && entry <= exit + tolerance)) return;
  const Side& side = sides_[static_cast<std::size_t>(entered - planes_.data())];
  search.offer(node, side.face, side.material, entry, entered->normal);
}

}  // namespace d3map::spatial
