#include "lint/primitives.hpp"

#include <array>
#include <bit>
#include <cmath>

#include "base/parallel.hpp"

namespace d3map::lint {
namespace {

/// ∂Q/∂u × ∂Q/∂v of the Bezier piece whose first control point is `first`.
Vec3 normal_at(const Vertex* first, std::size_t height, double u, double v) {
  const auto weights = [](double t) { return std::array{(1 - t) * (1 - t), 2 * t * (1 - t), t * t}; };
  const auto slopes = [](double t) { return std::array{2 * t - 2, 2 - 4 * t, 2 * t}; };
  Vec3 along_u(0), along_v(0);
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t j = 0; j < 3; ++j) {
      const Vec3 point = first[i * height + j].position - first->position;
      along_u += slopes(u)[i] * weights(v)[j] * point;
      along_v += weights(u)[i] * slopes(v)[j] * point;
    }
  }
  return glm::cross(along_u, along_v);
}

/// The grid of control points does not tell: in the cap of an arch, none of its cells has an area. But a piece's
/// normal is cubic in u and in v, so it is zero everywhere if it is at 4 by 4 places.
bool has_area(const std::vector<Vertex>& points, std::size_t width, std::size_t height) {
  constexpr double least_area = 1e-6;
  constexpr std::array places{0.4, 0.6, 0.1, 0.9};
  for (std::size_t i = 0; i + 2 < width; i += 2)
    for (std::size_t j = 0; j + 2 < height; j += 2)
      for (const double u : places)
        for (const double v : places)
          if (glm::length(normal_at(&points[i * height + j], height, u, v)) > least_area) return true;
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

Primitives::Primitives(const LevelState& level) {
  for (const Entity entity : level.map().entities()) {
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
        surface.has_area = has_area(points, patch->width(), patch->height());
    }
  });
}

}  // namespace d3map::lint
