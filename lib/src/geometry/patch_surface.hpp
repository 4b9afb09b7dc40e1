// A patch is a grid of biquadratic Bezier pieces. All in the entity's local space.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "d3map/node.hpp"

namespace d3map::geometry {

/// Point (i, j), with i along the width, is at i·height + j. The front normal is ∂P/∂i × ∂P/∂j.
struct Grid {
  std::size_t width = 0;
  std::size_t height = 0;
  std::vector<Vertex> points;

  const Vertex& at(std::size_t i, std::size_t j) const { return points[i * height + j]; }
  /// Three indices for each triangle, clockwise from the front, without those that have no area.
  std::vector<std::uint32_t> triangles() const;
};

/// Without the last row or column of an even size, which belongs to no curve. Empty if a size is below 3.
Grid control_grid(Patch patch);
/// The same from what scene::written_points() gave.
Grid control_grid(Patch patch, std::vector<Vertex> written_points);

/// The vertices that dmap makes for rendering.
Grid tessellate(Patch patch);
Grid tessellate(const Grid& controls, const std::optional<std::array<std::size_t, 2>>& subdivisions);
/// What tessellate() makes before it drops straight rows, or somewhat more.
std::size_t most_vertices(Patch patch);

/// Holds the true surface under the transform, and exceeds it by at most 0.01.
Box surface_bounds(const Grid& controls, const Transform& transform);

}  // namespace d3map::geometry
