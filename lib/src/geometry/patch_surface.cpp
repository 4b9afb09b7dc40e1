#include "geometry/patch_surface.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/limits.hpp"
#include "scene/primitive_text.hpp"

namespace d3map::geometry {
namespace {

/// The points across a grid at one place along its width.
using Row = std::span<const Vertex>;

constexpr double render_tolerance = 4;
constexpr double straight_tolerance = 0.2;

Row row_of(const Grid& grid, std::size_t i) { return {&grid.at(i, 0), grid.height}; }

void append(Grid& grid, Row row) {
  grid.points.insert(grid.points.end(), row.begin(), row.end());
  ++grid.width;
}

Grid transposed(const Grid& grid) {
  Grid turned{grid.height, grid.width, {}};
  turned.points.reserve(grid.points.size());
  for (std::size_t j = 0; j < grid.height; ++j)
    for (std::size_t i = 0; i < grid.width; ++i) turned.points.push_back(grid.at(i, j));
  return turned;
}

/// Appends a blend of the rows i, i + 1 and i + 2 of another grid.
void append_blend(Grid& grid, const Grid& from, std::size_t i, const Vec3& weights) {
  for (std::size_t j = 0; j < from.height; ++j) {
    const Vertex &a = from.at(i, j), &b = from.at(i + 1, j), &c = from.at(i + 2, j);
    grid.points.push_back({weights.x * a.position + weights.y * b.position + weights.z * c.position,
                           weights.x * a.uv + weights.y * b.uv + weights.z * c.uv});
  }
  ++grid.width;
}

Vec3 bezier_weights(double u) { return {(1 - u) * (1 - u), 2 * u * (1 - u), u * u}; }

/// With the grid's first row, and room for that many.
Grid begun(const Grid& from, std::size_t rows) {
  Grid grid{0, from.height, {}};
  grid.points.reserve(rows * from.height);
  append(grid, row_of(from, 0));
  return grid;
}

/// At 0 the engine would divide by zero; DarkRadiant takes 4.
std::size_t steps_for(std::size_t subdivision) { return subdivision == 0 ? 4 : subdivision; }

Grid sampled(const Grid& controls, std::size_t subdivision) {
  const std::size_t steps = steps_for(subdivision);
  Grid grid = begun(controls, controls.width / 2 * steps + 1);
  for (std::size_t i = 0; i + 2 < controls.width; i += 2)
    for (std::size_t step = 1; step <= steps; ++step)
      append_blend(grid, controls, i, bezier_weights(static_cast<double>(step) / static_cast<double>(steps)));
  return grid;
}

/// dmap halves a span, here that of the rows from i, until it is flat enough. Each halving quarters the error of both
/// halves alike.
std::size_t parts_of_span(const Grid& controls, std::size_t i) {
  const std::size_t most_parts = (limits::patch_grid_side - 1) / (controls.width - 1);
  double error = 0;
  for (std::size_t j = 0; j < controls.height; ++j) {
    const Vec3 bend =
        2.0 * controls.at(i + 1, j).position - controls.at(i, j).position - controls.at(i + 2, j).position;
    error = std::max(error, glm::length(bend) / 4);
  }
  std::size_t parts = 1;
  for (; error > render_tolerance && 2 * parts <= most_parts; error /= 4) parts *= 2;
  return parts;
}

std::size_t subdivided_width(const Grid& controls) {
  std::size_t width = 1;
  for (std::size_t i = 0; i + 2 < controls.width; i += 2) width += 2 * parts_of_span(controls, i);
  return width;
}

/// The control points of the spans' equal parts.
Grid subdivided(const Grid& controls) {
  Grid grid = begun(controls, 4 * controls.width);
  for (std::size_t i = 0; i + 2 < controls.width; i += 2) {
    const std::size_t parts = parts_of_span(controls, i);
    for (std::size_t part = 0; part < parts; ++part) {
      const double u = static_cast<double>(part) / static_cast<double>(parts), v = u + 1 / static_cast<double>(parts);
      append_blend(grid, controls, i, {(1 - u) * (1 - v), u * (1 - v) + v * (1 - u), u * v});
      append_blend(grid, controls, i, bezier_weights(v));
    }
  }
  return grid;
}

double distance_from_line(const Vec3& point, const Vec3& from, const Vec3& to) {
  const double length = glm::distance(from, to);
  return length > 0 ? glm::length(glm::cross(point - from, to - from)) / length : glm::distance(point, from);
}

Grid without_straight_rows(const Grid& grid) {
  Grid kept = begun(grid, grid.width);
  for (std::size_t i = 1; i < grid.width; ++i) {
    bool straight = i + 1 < grid.width;
    for (std::size_t j = 0; straight && j < grid.height; ++j) {
      straight = distance_from_line(grid.at(i, j).position, kept.at(kept.width - 1, j).position,
                                    grid.at(i + 1, j).position) < straight_tolerance;
    }
    if (!straight) append(kept, row_of(grid, i));
  }
  return kept;
}

/// One coordinate of a piece's nine control points, at [3·i + j].
using Piece = std::array<double, 9>;

/// Raises `reached`, a value that the surface takes, and `bound`, one that it does not pass, until they nearly meet.
void raise_maximum(const Piece& p, double& reached, double& bound, int depth) {
  constexpr double tolerance = 0.01;
  reached = std::max({reached, p[0], p[2], p[6], p[8]});
  const double hull = *std::max_element(p.begin(), p.end());
  if (hull <= reached + tolerance || depth == 0) {
    bound = std::max(bound, hull);
    return;
  }
  const auto bend = [&](std::size_t along, std::size_t across) {
    double most = 0;
    for (std::size_t at = 0; at < 3 * across; at += across)
      most = std::max(most, std::abs(p[at] - 2 * p[at + along] + p[at + 2 * along]));
    return most;
  };
  const std::size_t along = bend(3, 1) > bend(1, 3) ? 3 : 1, across = 4 - along;
  Piece first = p, second = p;
  for (std::size_t at = 0; at < 3 * across; at += across) {
    first[at + along] = (p[at] + p[at + along]) / 2;
    second[at + along] = (p[at + along] + p[at + 2 * along]) / 2;
    first[at + 2 * along] = second[at] = (first[at + along] + second[at + along]) / 2;
  }
  raise_maximum(first, reached, bound, depth - 1);
  raise_maximum(second, reached, bound, depth - 1);
}

double maximum(const Grid& controls, const Vec3& direction) {
  // Each halving of both directions quarters the gap, so this meets the tolerance for a patch as large as the world.
  constexpr int deepest = 26;
  double reached = -std::numeric_limits<double>::infinity(), bound = reached;
  for (std::size_t i = 0; i < controls.width; i += 2)
    for (std::size_t j = 0; j < controls.height; j += 2)
      reached = std::max(reached, glm::dot(direction, controls.at(i, j).position));
  for (std::size_t i = 0; i + 2 < controls.width; i += 2) {
    for (std::size_t j = 0; j + 2 < controls.height; j += 2) {
      Piece piece{};
      for (std::size_t k = 0; k < piece.size(); ++k)
        piece[k] = glm::dot(direction, controls.at(i + k / 3, j + k % 3).position);
      raise_maximum(piece, reached, bound, deepest);
    }
  }
  return bound;
}

}  // namespace

std::vector<std::uint32_t> Grid::triangles() const {
  std::vector<std::uint32_t> indices;
  indices.reserve(6 * points.size());
  const auto add = [&](std::size_t a, std::size_t b, std::size_t c) {
    const Vec3 doubled = glm::cross(points[b].position - points[a].position, points[c].position - points[a].position);
    if (glm::dot(doubled, doubled) < 1e-12) return;
    for (const std::size_t corner : {a, b, c}) indices.push_back(static_cast<std::uint32_t>(corner));
  };
  for (std::size_t i = 0; i + 1 < width; ++i) {
    for (std::size_t corner = i * height; corner + 1 < (i + 1) * height; ++corner) {
      add(corner, corner + height + 1, corner + height);
      add(corner, corner + 1, corner + height + 1);
    }
  }
  return indices;
}

Grid control_grid(Patch patch) { return control_grid(patch, scene::written_points(patch)); }

Grid control_grid(Patch patch, std::vector<Vertex> written_points) {
  const std::size_t width = patch.width(), height = patch.height();
  if (width < 3 || height < 3) return {};
  Grid grid{(width - 1) | 1, (height - 1) | 1, std::move(written_points)};
  const Vec3 origin = scene::record(patch).file_origin;
  for (Vertex& point : grid.points) point.position -= origin;
  if (grid.height != height)
    for (std::size_t k = 0; k < grid.width * grid.height; ++k) grid.points[k] = grid.points[k + k / grid.height];
  grid.points.resize(grid.width * grid.height);
  return grid;
}

Grid tessellate(Patch patch) { return tessellate(control_grid(patch), patch.subdivisions()); }

Grid tessellate(const Grid& controls, const std::optional<std::array<std::size_t, 2>>& subdivisions) {
  if (controls.points.empty()) return {};
  if (subdivisions) return sampled(transposed(sampled(transposed(controls), (*subdivisions)[1])), (*subdivisions)[0]);
  // Sampling each span at its middle moves its control point onto the curve.
  const Grid columns = sampled(subdivided(transposed(subdivided(controls))), 2);
  const Grid rows = without_straight_rows(sampled(transposed(columns), 2));
  return transposed(without_straight_rows(transposed(rows)));
}

std::size_t most_vertices(Patch patch) {
  if (const auto subdivisions = patch.subdivisions())
    return ((patch.width() - 1) / 2 * steps_for((*subdivisions)[0]) + 1) *
           ((patch.height() - 1) / 2 * steps_for((*subdivisions)[1]) + 1);
  const Grid controls = control_grid(patch);
  return controls.points.empty() ? 0 : subdivided_width(controls) * subdivided_width(transposed(controls));
}

Box surface_bounds(const Grid& controls, const Transform& transform) {
  Box box;
  if (controls.points.empty()) return box;
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 direction(transform.axes[0][axis], transform.axes[1][axis], transform.axes[2][axis]);
    box.max[axis] = transform.origin[axis] + maximum(controls, direction);
    box.min[axis] = transform.origin[axis] - maximum(controls, -direction);
  }
  return box;
}

}  // namespace d3map::geometry
