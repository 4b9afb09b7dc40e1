#include "geometry/patch_surface.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/limits.hpp"

namespace d3map::geometry {
namespace {

/// The points across the grid at one place along its width.
using Row = std::vector<Vertex>;
using Rows = std::vector<Row>;

constexpr double render_tolerance = 4;
constexpr double straight_tolerance = 0.2;

Rows transposed(const Rows& rows) {
  Rows columns(rows.front().size(), Row(rows.size()));
  for (std::size_t i = 0; i < rows.size(); ++i)
    for (std::size_t j = 0; j < columns.size(); ++j) columns[j][i] = rows[i][j];
  return columns;
}

Row blend(const Row& a, const Row& b, const Row& c, const Vec3& weights) {
  Row row(a.size());
  for (std::size_t j = 0; j < row.size(); ++j) {
    row[j] = {weights.x * a[j].position + weights.y * b[j].position + weights.z * c[j].position,
              weights.x * a[j].uv + weights.y * b[j].uv + weights.z * c[j].uv};
  }
  return row;
}

Vec3 bezier_weights(double u) { return {(1 - u) * (1 - u), 2 * u * (1 - u), u * u}; }

Rows sampled(const Rows& controls, std::size_t steps) {
  // The engine would divide by zero; DarkRadiant takes 4.
  if (steps == 0) steps = 4;
  Rows rows{controls.front()};
  for (std::size_t i = 0; i + 2 < controls.size(); i += 2)
    for (std::size_t step = 1; step <= steps; ++step)
      rows.push_back(blend(controls[i], controls[i + 1], controls[i + 2],
                           bezier_weights(static_cast<double>(step) / static_cast<double>(steps))));
  return rows;
}

/// Appends the span from rows.back() by `b` to `c`, halved until it is flat enough or would pass `spans`.
void append_span(Rows& rows, Row b, Row c, std::size_t spans) {
  const Row& a = rows.back();
  bool flat = true;
  for (std::size_t j = 0; flat && j < a.size(); ++j)
    flat = glm::length(2.0 * b[j].position - a[j].position - c[j].position) / 4 <= render_tolerance;
  if (flat || spans < 2) {
    rows.push_back(std::move(b));
    rows.push_back(std::move(c));
    return;
  }
  Row second = blend(a, b, c, {0, 0.5, 0.5});
  append_span(rows, blend(a, b, c, {0.5, 0.5, 0}), blend(a, b, c, bezier_weights(0.5)), spans / 2);
  append_span(rows, std::move(second), std::move(c), spans / 2);
}

Rows subdivided(Rows controls) {
  const std::size_t spans_per_curve = (limits::patch_grid_side - 1) / (controls.size() - 1);
  Rows rows{controls.front()};
  for (std::size_t i = 1; i < controls.size(); i += 2)
    append_span(rows, std::move(controls[i]), std::move(controls[i + 1]), spans_per_curve);
  return rows;
}

void put_on_curve(Rows& rows) {
  for (std::size_t i = 1; i < rows.size(); i += 2)
    rows[i] = blend(rows[i - 1], rows[i], rows[i + 1], bezier_weights(0.5));
}

double distance_from_line(const Vec3& point, const Vec3& from, const Vec3& to) {
  const double length = glm::distance(from, to);
  return length > 0 ? glm::length(glm::cross(point - from, to - from)) / length : glm::distance(point, from);
}

Rows without_straight_rows(Rows rows) {
  Rows kept{rows.front()};
  for (std::size_t i = 1; i < rows.size(); ++i) {
    bool straight = i + 1 < rows.size();
    for (std::size_t j = 0; straight && j < rows[i].size(); ++j)
      straight = distance_from_line(rows[i][j].position, kept.back()[j].position, rows[i + 1][j].position) <
                 straight_tolerance;
    if (!straight) kept.push_back(std::move(rows[i]));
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

Grid control_grid(Patch patch) {
  const std::size_t width = patch.width(), height = patch.height();
  if (width < 3 || height < 3) return {};
  Grid grid{(width - 1) | 1, (height - 1) | 1, patch.control_points()};
  if (grid.height != height)
    for (std::size_t k = 0; k < grid.width * grid.height; ++k) grid.points[k] = grid.points[k + k / grid.height];
  grid.points.resize(grid.width * grid.height);
  return grid;
}

Grid tessellate(Patch patch) {
  const Grid controls = control_grid(patch);
  if (controls.points.empty()) return {};
  Rows rows;
  for (std::size_t i = 0; i < controls.width; ++i)
    rows.emplace_back(&controls.at(i, 0), &controls.at(i, 0) + controls.height);

  if (const auto steps = patch.subdivisions()) {
    rows = transposed(sampled(transposed(sampled(rows, (*steps)[0])), (*steps)[1]));
  } else {
    Rows columns = subdivided(transposed(subdivided(std::move(rows))));
    put_on_curve(columns);
    rows = transposed(columns);
    put_on_curve(rows);
    rows = transposed(without_straight_rows(transposed(without_straight_rows(std::move(rows)))));
  }
  Grid grid{rows.size(), rows.front().size(), {}};
  grid.points.reserve(grid.width * grid.height);
  for (const Row& row : rows) grid.points.insert(grid.points.end(), row.begin(), row.end());
  return grid;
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
