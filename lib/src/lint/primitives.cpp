#include "lint/primitives.hpp"

#include <bit>
#include <cmath>

#include "base/parallel.hpp"

namespace d3map::lint {
namespace {

/// False if no cell of the grid has an area: all rows, or all columns, coincide or lie on one line.
bool spreads(const std::vector<Vertex>& points, std::size_t height) {
  constexpr double least_area = 1e-6;
  for (std::size_t at = 0; at + height + 1 < points.size(); ++at) {
    if ((at + 1) % height == 0) continue;
    const Vec3 &a = points[at].position, &b = points[at + 1].position;
    const Vec3 &c = points[at + height + 1].position, &d = points[at + height].position;
    if (glm::length(glm::cross(b - a, c - a)) + glm::length(glm::cross(c - a, d - a)) > least_area) return true;
  }
  return false;
}

}  // namespace

std::vector<Vertex> points_of(Primitive surface) {
  const std::optional<Patch> patch = surface.as<Patch>();
  return patch ? patch->control_points() : surface.as<Mesh>()->vertices();
}

std::size_t mix_hash(std::size_t hash, const Vec3& point) {
  for (int axis = 0; axis < 3; ++axis) {
    const std::uint64_t mixed = (hash ^ std::bit_cast<std::uint64_t>(std::floor(point[axis] * 100 + 0.5) + 0.0));
    hash = (mixed ^ (mixed >> 32)) * 0x9E3779B97F4A7C15;
  }
  return hash;
}

Primitives::Primitives(const Context& context) {
  for (const Entity entity : context.map().entities()) {
    for (const Primitive primitive : entity.primitives()) {
      if (const std::optional<Brush> brush = primitive.as<Brush>()) {
        brushes.push_back(*brush);
      } else {
        surfaces.push_back({primitive});
      }
    }
  }
  base::parallel_ranges(surfaces.size(), 128, [&](std::size_t begin, std::size_t end) {
    for (Surface& surface : std::span(surfaces).subspan(begin, end - begin)) {
      const std::vector<Vertex> points = points_of(surface.primitive);
      for (const Vertex& point : points) {
        surface.bounds.add(point.position);
        surface.hash = mix_hash(surface.hash, point.position);
      }
      if (const std::optional<Patch> patch = surface.primitive.as<Patch>())
        surface.spreads = spreads(points, patch->height());
    }
  });
}

}  // namespace d3map::lint
