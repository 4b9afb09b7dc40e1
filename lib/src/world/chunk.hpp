// Convex solids that are cut again and again. Most are upright boxes; the others are kept as their edges.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "world/sheet.hpp"

namespace d3map::world {

struct Chunk {
  Box box;
  /// Into its cutter's edges. There are none for a box.
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  /// Its faces have numbers below this.
  std::uint32_t face_limit = 6;
};

/// Owns the edges of the chunks that it makes, until clear().
class ChunkCutter {
 public:
  struct Cut : Halves<Chunk> {
    /// Whether the new face is, by dmap's test.
    bool tiny = false;
  };

  void clear() { edges_.clear(); }
  /// That of the chunk's box, if the plane is well clear of it.
  Extent extent(const Chunk& chunk, const Divider& divider) const {
    return divider.is_axial() ? divider.axial_extent(chunk.box) : slanted_extent(chunk, divider);
  }
  /// The chunk must reach to both sides.
  Cut split(const Chunk& chunk, const Divider& divider);
  bool has_volume(const Chunk& chunk, double least);

 private:
  struct Edge {
    Vec3 from;
    Vec3 to;
    std::array<std::uint32_t, 2> faces;
  };
  /// A point on a face, once one has been seen.
  struct Mark {
    Vec3 point;
    bool set;
  };

  std::span<const Edge> stored(const Chunk& chunk) const { return {edges_.data() + chunk.first, chunk.count}; }
  Chunk with_edges(const Box& box);
  Chunk add(std::span<const Edge> edges, std::uint32_t face_limit);
  void clear_marks(const Chunk& chunk);
  Extent slanted_extent(const Chunk& chunk, const Divider& divider) const;
  Cut split_edges(const Chunk& chunk, const Plane& plane);

  std::vector<Edge> edges_;
  std::vector<Edge> front_;
  std::vector<Edge> back_;
  std::vector<Mark> marks_;  // by face
};

}  // namespace d3map::world
