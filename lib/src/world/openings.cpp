#include "world/openings.hpp"

#include <optional>

#include "base/parallel.hpp"
#include "base/profile_facts.hpp"

namespace d3map::world {
namespace {

constexpr double opening_epsilon = 0.001;

/// Each node's plane is cut down to the node's cell, and then divided among the leaves on its two sides.
class OpeningFinder {
 public:
  OpeningFinder(const Tree& tree, double least_depth, Budget& budget, std::vector<Opening>& openings)
      : tree_(tree), least_depth_(least_depth), tab_(budget), openings_(openings) {}

  void open_sides() {
    for (int side = 0; side < 6; ++side) {
      const int axis = side / 2;
      Sheet sheet{tree_.box};
      Vec3 inward(0);
      inward[axis] = side % 2 == 0 ? 1 : -1;
      sheet.box.min[axis] = sheet.box.max[axis] = (side % 2 == 0 ? tree_.box.min : tree_.box.max)[axis];
      for_open_leaves(sheet, 0, inward,
                      [&](NodeIndex leaf, const Sheet& piece) { add(beyond, leaf, no_plane, piece); });
    }
  }

  void open_node(const Tree::Cell& cell) {
    const Tree::Node& node = tree_.nodes[cell.node];
    if (is_solid(node.front) || is_solid(node.back())) return;
    cutter_.clear();
    const Divider& divider = tree_.planes[node.plane];
    const std::optional<Sheet> sheet = section(divider, cell.box);
    if (!sheet || cutter_.is_tiny(*sheet)) return;
    const Vec3& normal = divider.plane.normal;
    for_open_leaves(*sheet, node.front, normal, [&](NodeIndex front, const Sheet& piece) {
      for_open_leaves(piece, node.back(), normal,
                      [&](NodeIndex back, const Sheet& shared) { add(front, back, node.plane, shared); });
    });
  }

  void open_block(const Tree::Cell& block) {
    pending_.assign(1, {block, 0, std::nullopt});
    while (!pending_.empty()) {
      const Task task = pending_.back();
      pending_.pop_back();
      walls_.resize(task.wall_count);
      if (task.wall) walls_.push_back(*task.wall);
      const Tree::Node& node = tree_.nodes[task.cell.node];
      if (node.is_leaf() || node.label == solid_label || !tab_.spend(walls_.size())) continue;
      open_node(task.cell);

      const Divider& divider = tree_.planes[node.plane];
      const Box& box = task.cell.box;
      Task front{{node.front, box}, walls_.size()}, back{{node.back(), box}, walls_.size()};
      if (divider.is_axial()) {
        front.cell.box.min[divider.axis] = std::max(box.min[divider.axis], -divider.plane.d);
        back.cell.box.max[divider.axis] = std::min(box.max[divider.axis], -divider.plane.d);
      } else {
        front.wall = divider.plane;
        back.wall = divider.plane.flipped();
      }
      if (!tree_.nodes[node.back()].is_leaf()) pending_.push_back(back);
      if (!tree_.nodes[node.front].is_leaf()) pending_.push_back(front);
    }
    walls_.clear();
  }

 private:
  /// The cell is what lies in its box and in front of its walls: some of its parent's, and perhaps one more.
  struct Task {
    Tree::Cell cell;
    std::size_t wall_count;
    std::optional<Plane> wall;
  };

  struct Piece {
    Sheet sheet;
    NodeIndex node;
  };

  bool is_solid(NodeIndex node) const { return tree_.nodes[node].label == solid_label; }

  /// Keeps what is in front. dmap drops an opening that stays close to a side of the cell.
  bool trim(Sheet& sheet, const Divider& divider, Tie keep) {
    const Extent extent = cutter_.extent(sheet, divider);
    if ((keep == Tie::front ? extent.high : -extent.low) <= least_depth_) return false;
    if (extent.high > opening_epsilon && extent.low < -opening_epsilon) {
      const Halves<Sheet> halves = cutter_.split(sheet, divider, opening_epsilon);
      sheet = keep == Tie::front ? halves.front : halves.back;
    }
    return true;
  }

  bool trim_to_slab(Sheet& sheet, const Box& box, int axis) {
    Vec3 normal(0);
    normal[axis] = 1;
    return trim(sheet, {{normal, -box.min[axis]}, axis}, Tie::front) &&
           trim(sheet, {{normal, -box.max[axis]}, axis}, Tie::back);
  }

  std::optional<Sheet> section(const Divider& divider, const Box& box) {
    const int axis = main_axis(divider.plane.normal);
    if (box.empty()) return std::nullopt;
    Sheet sheet{box};
    sheet.box.min[axis] = sheet.box.max[axis] = divider.is_axial() ? -divider.plane.d : 0;
    if (!divider.is_axial()) {
      SheetCutter::Corners corners;
      cutter_.points(sheet, corners);
      for (Vec3& corner : corners) corner[axis] = -divider.plane.distance(corner) / divider.plane.normal[axis];
      sheet = cutter_.add(corners);
    }
    if (!trim_to_slab(sheet, box, axis)) return std::nullopt;
    for (auto wall = walls_.rbegin(); wall != walls_.rend(); ++wall)
      if (!trim(sheet, {*wall}, Tie::front)) return std::nullopt;
    return sheet;
  }

  /// A piece that lies on a node's plane goes to the side that it faces. `visit` may call this again.
  template <typename Visit>
  void for_open_leaves(const Sheet& sheet, NodeIndex start, const Vec3& normal, const Visit& visit) {
    const std::size_t floor = pieces_.size();
    for (Piece piece{sheet, start};;) {
      const Tree::Node& node = tree_.nodes[piece.node];
      if (node.label != solid_label && tab_.spend(1)) {
        if (node.is_leaf()) {
          visit(piece.node, piece.sheet);
        } else if (descend(piece, normal)) {
          continue;
        }
      }
      if (pieces_.size() == floor) return;
      piece = pieces_.back();
      pieces_.pop_back();
    }
  }

  /// False if both halves are tiny. If only one is, dmap gives the other side the whole piece, uncut.
  bool descend(Piece& piece, const Vec3& normal) {
    const Tree::Node& node = tree_.nodes[piece.node];
    const Divider& divider = tree_.planes[node.plane];
    const Extent extent = cutter_.extent(piece.sheet, divider);
    const bool in_front = extent.high > opening_epsilon, behind = extent.low < -opening_epsilon;
    if (!in_front || !behind) {
      piece.node = in_front || (!behind && glm::dot(normal, divider.plane.normal) > 0) ? node.front : node.back();
      return true;
    }
    const Halves<Sheet> halves = cutter_.split(piece.sheet, divider, opening_epsilon);
    const bool keeps_front = !cutter_.is_tiny(halves.front), keeps_back = !cutter_.is_tiny(halves.back);
    if (keeps_front && keeps_back) {
      pieces_.push_back({halves.back, node.back()});
      piece.sheet = halves.front;
    }
    piece.node = keeps_front ? node.front : node.back();
    return keeps_front || keeps_back;
  }

  void add(NodeIndex front, NodeIndex back, PlaneId plane, const Sheet& sheet) {
    tab_.spend(0, 1);
    openings_.push_back({front, back, plane, static_cast<float>(cutter_.area(sheet)), cutter_.center(sheet),
                         sheet.box.min, sheet.box.max});
  }

  const Tree& tree_;
  /// An opening must get further than this from each side of its cell.
  double least_depth_;
  SheetCutter cutter_;
  Budget::Tab tab_;
  std::vector<Opening>& openings_;
  std::vector<Task> pending_;
  std::vector<Plane> walls_;
  std::vector<Piece> pieces_;
};

}  // namespace

std::vector<Opening> find_openings(const Tree& tree, Profile profile, Budget& budget) {
  if (tree.nodes.front().is_leaf()) return {};
  const double least_depth = facts::keeps_thin_openings(profile) ? opening_epsilon : on_epsilon;
  constexpr std::size_t task_count = 32;
  std::vector<std::vector<Opening>> found(task_count);
  base::parallel_for(task_count, [&](std::size_t task) {
    OpeningFinder finder(tree, least_depth, budget, found[task]);
    if (task == 0) finder.open_sides();
    for (std::size_t i = task; i < tree.grid.size(); i += task_count) finder.open_node(tree.grid[i]);
    for (std::size_t i = task; i < tree.blocks.size(); i += task_count) finder.open_block(tree.blocks[i]);
  });
  std::size_t total = 0;
  for (const std::vector<Opening>& some : found) total += some.size();
  std::vector<Opening> openings;
  openings.reserve(total);
  for (const std::vector<Opening>& some : found) openings.insert(openings.end(), some.begin(), some.end());
  return openings;
}

}  // namespace d3map::world
