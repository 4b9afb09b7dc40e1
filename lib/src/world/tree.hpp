// The binary partition of space that dmap builds, and ways to go down it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "world/plane_table.hpp"
#include "world/sheet.hpp"
#include "world/tie.hpp"

namespace d3map::world {

using NodeIndex = std::uint32_t;

/// What a leaf is, and what all leaves below a node are if they agree. Open leaves have their area, from 0.
using Label = std::int32_t;
inline constexpr Label solid_label = -1;
inline constexpr Label outside_label = -2;
inline constexpr Label mixed_label = -3;

/// How near to a plane dmap takes a face to be on it.
inline constexpr double on_epsilon = 0.1;

struct Tree {
  struct Node {
    PlaneId plane = 0;
    /// The front child, which the back child follows. Children come after their parent. 0 for a leaf.
    NodeIndex front = 0;
    Label label = outside_label;

    bool is_leaf() const { return front == 0; }
    NodeIndex back() const { return front + 1; }
  };
  /// A node whose cell is a box: a cut of the grid, or the root of one of its blocks.
  struct Cell {
    NodeIndex node;
    Box box;
  };

  PlaneTable planes;
  std::vector<Node> nodes{1};
  /// 8 units beyond the faces. To reach its sides is to leak. Empty if there are no faces.
  Box box;
  std::vector<Cell> grid;
  std::vector<Cell> blocks;

  /// Derives the labels of the inner nodes from those of the leaves.
  void summarize();
  /// In floats, as in the engine, since they decide the side of a point that is on a face.
  NodeIndex leaf_at(const Vec3& point, Tie tie = Tie::front) const;
  /// Whether the segment passes through no solid leaf.
  bool is_clear(const Vec3& from, const Vec3& to) const;
};

/// Pushes sheets down a tree. A visitor may push further sheets.
class SheetPusher {
 public:
  explicit SheetPusher(const Tree& tree) : tree_(tree) {}

  /// Calls `visit(node, piece)` for the nodes on the way, leaves included, and goes on below those for which it
  /// returns true. A piece that lies on a plane goes to the side that `toward` points to.
  template <typename Visit>
  void push(const Sheet& sheet, NodeIndex start, const Vec3& toward, double epsilon, const Visit& visit) {
    const std::size_t floor = pending_.size();
    for (Step step{sheet, start};;) {
      const Tree::Node& node = tree_.nodes[step.node];
      if (!visit(step.node, step.sheet) || node.is_leaf()) {
        if (pending_.size() == floor) return;
        step = pending_.back();
        pending_.pop_back();
        continue;
      }
      const Divider& divider = tree_.planes[node.plane];
      const Extent extent = cutter.extent(step.sheet, divider);
      const bool in_front = extent.high > epsilon, behind = extent.low < -epsilon;
      if (in_front && behind) {
        const Halves<Sheet> halves = cutter.split(step.sheet, divider, epsilon);
        pending_.push_back({halves.back, node.back()});
        step = {halves.front, node.front};
      } else {
        step.node = in_front || (!behind && glm::dot(toward, divider.plane.normal) > 0) ? node.front : node.back();
      }
    }
  }

  SheetCutter cutter;

 private:
  struct Step {
    Sheet sheet;
    NodeIndex node;
  };

  const Tree& tree_;
  std::vector<Step> pending_;
};

}  // namespace d3map::world
