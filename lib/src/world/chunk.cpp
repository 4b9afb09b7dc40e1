#include "world/chunk.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace d3map::world {

Chunk ChunkCutter::with_edges(const Box& box) {
  const Chunk chunk{box, static_cast<std::uint32_t>(edges_.size()), 12};
  for (int axis = 0; axis < 3; ++axis) {
    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    for (int corner = 0; corner < 4; ++corner) {
      const int high_u = corner % 2, high_v = corner / 2;
      Edge edge{box.min, box.max, {std::uint32_t(2 * u + high_u), std::uint32_t(2 * v + high_v)}};
      edge.from[u] = edge.to[u] = (high_u != 0 ? box.max : box.min)[u];
      edge.from[v] = edge.to[v] = (high_v != 0 ? box.max : box.min)[v];
      edges_.push_back(edge);
    }
  }
  return chunk;
}

Chunk ChunkCutter::add(std::span<const Edge> edges, std::uint32_t face_limit) {
  Chunk chunk{{}, static_cast<std::uint32_t>(edges_.size()), static_cast<std::uint32_t>(edges.size()), face_limit};
  for (const Edge& edge : edges) {
    chunk.box.min = glm::min(chunk.box.min, glm::min(edge.from, edge.to));
    chunk.box.max = glm::max(chunk.box.max, glm::max(edge.from, edge.to));
  }
  edges_.insert(edges_.end(), edges.begin(), edges.end());
  return chunk;
}

void ChunkCutter::clear_marks(const Chunk& chunk) {
  if (marks_.size() < chunk.face_limit) marks_.resize(chunk.face_limit);
  for (Mark& mark : std::span(marks_).first(chunk.face_limit)) mark.set = false;
}

Extent ChunkCutter::slanted_extent(const Chunk& chunk, const Divider& divider) const {
  const Extent of_box = divider.slanted_extent(chunk.box);
  if (chunk.count == 0 || of_box.low > 1 || of_box.high < -1) return of_box;
  const Plane& plane = divider.plane;
  Extent extent{std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};
  for (const Edge& edge : stored(chunk)) {
    const double from = plane.distance(edge.from), to = plane.distance(edge.to);
    extent = {std::min(extent.low, std::min(from, to)), std::max(extent.high, std::max(from, to))};
  }
  return extent;
}

ChunkCutter::Cut ChunkCutter::split(const Chunk& chunk, const Divider& divider) {
  if (chunk.count != 0) return split_edges(chunk, divider.plane);
  if (!divider.is_axial()) return split_edges(with_edges(chunk.box), divider.plane);
  const Halves<Box> boxes = split_box(chunk.box, divider);
  const Vec3 size = chunk.box.size();
  return {{{boxes.front}, {boxes.back}},
          std::min(size[(divider.axis + 1) % 3], size[(divider.axis + 2) % 3]) <= tiny_edge};
}

/// The plane crosses two edges of each face that it cuts, and those two points make an edge of the new face.
ChunkCutter::Cut ChunkCutter::split_edges(const Chunk& chunk, const Plane& plane) {
  // Each side gets at most a piece of each edge, and an edge of the new face for each.
  if (const std::size_t most = 2 * std::size_t{chunk.count}; front_.size() < most) {
    front_.resize(most);
    back_.resize(most);
  }
  Edge *front = front_.data(), *back = back_.data();
  clear_marks(chunk);
  int long_edges = 0;
  for (const Edge& edge : stored(chunk)) {
    const double from = plane.distance(edge.from), to = plane.distance(edge.to);
    if ((from > 0) == (to > 0)) {
      *front = *back = edge;
      front += std::size_t{from > 0};
      back += std::size_t{!(from > 0)};
      continue;
    }
    const Vec3 crossing = edge.from + from / (from - to) * (edge.to - edge.from);
    *(from > 0 ? front : back)++ = {edge.from, crossing, edge.faces};
    *(to > 0 ? front : back)++ = {crossing, edge.to, edge.faces};
    for (const std::uint32_t face : edge.faces) {
      Mark& mark = marks_[face];
      if (mark.set) {
        const Edge rim{mark.point, crossing, {face, chunk.face_limit}};
        *front++ = *back++ = rim;
        long_edges += int{glm::dot(rim.to - rim.from, rim.to - rim.from) > tiny_edge * tiny_edge};
      }
      mark = {crossing, !mark.set};
    }
  }
  return {{add({front_.data(), front}, chunk.face_limit + 1), add({back_.data(), back}, chunk.face_limit + 1)},
          long_edges < 3};
}

bool ChunkCutter::has_volume(const Chunk& chunk, double least) {
  if (chunk.count == 0) {
    const Vec3 size = chunk.box.size();
    return !chunk.box.empty() && size.x * size.y * size.z >= least;
  }
  // A tetrahedron from one corner of the solid and one of each face to each edge of that face.
  clear_marks(chunk);
  const Vec3 apex = stored(chunk).front().from;
  double sixfold = 0;
  for (const Edge& edge : stored(chunk)) {
    const Vec3 normal = glm::cross(edge.from - apex, edge.to - apex);
    for (const std::uint32_t face : edge.faces) {
      Mark& mark = marks_[face];
      if (!mark.set) mark = {edge.from - apex, true};
      sixfold += std::abs(glm::dot(normal, mark.point));
    }
    if (sixfold >= 6 * least) return true;
  }
  return false;
}

}  // namespace d3map::world
