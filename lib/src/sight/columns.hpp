// Space as columns of 16 by 16 units. Whatever touches a column fills its whole width, and the player's box, which is
// 32 wide, always holds a whole column: so wherever the player fits, a column is free.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sight/scenery.hpp"

namespace d3map::sight {

inline constexpr double column_width = 16;
/// A tile is a square of so many columns a side.
inline constexpr int tile_columns = 16;
inline constexpr std::size_t columns_per_tile = std::size_t{tile_columns} * tile_columns;
inline constexpr double tile_width = column_width * tile_columns;
/// A crouching player is 38 high. A slope takes a little more from a column than it does from him.
inline constexpr float least_headroom = 34;

/// A stretch of a column that the player fits in.
struct Gap {
  /// Infinite where there is none.
  float floor;
  float ceiling;
  /// How high his feet get without a jump: above the floor where a ladder, water or a lift takes him up.
  float hold;
  /// The floor is level enough to stand on.
  bool is_level;
};

struct Columns {
  /// Row after row along x, and in each column from the bottom up.
  std::vector<Gap> gaps;
  std::array<std::uint32_t, columns_per_tile + 1> first;
  /// All columns are alike, as on open water or under a sky, and `gaps` holds those of one.
  bool is_plain = false;
};

/// Cuts the scenery into tiles, and keeps its buffers from one to the next.
class ColumnCutter {
 public:
  explicit ColumnCutter(const Scenery& scenery);

  /// The tile whose lowest corner is at (x, y) times `tile_width`.
  Columns cut(int x, int y);
  /// How much work all cuts have been.
  std::size_t steps() const { return steps_; }

 private:
  struct Span {
    float low;
    float high;
    bool is_level;
  };
  using SpansByColumn = std::array<std::vector<Span>, columns_per_tile>;

  template <typename Visit>
  void for_columns_under(const Box& box, const Visit& visit);
  bool fills_tile(const Box& box) const;
  void add_brush(const Piece& piece);
  void add_triangle(const Facet& facet);
  void add_solid(std::size_t column, double low, double high, bool is_level);
  void add_gaps(std::size_t column, std::vector<Gap>& gaps);

  const Scenery& scenery_;
  /// Where the player can go up without a floor.
  std::vector<Box> aids_;
  spatial::Bvh aid_index_;
  Vec2 corner_{0};
  /// How many columns a side are cut: all, or one of a plain tile.
  int side_ = tile_columns;
  SpansByColumn solids_;
  SpansByColumn aided_;
  std::vector<const Piece*> pieces_;
  std::vector<Plane> planes_;
  std::size_t steps_ = 0;
};

}  // namespace d3map::sight
