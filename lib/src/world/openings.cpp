#include "world/openings.hpp"

#include <optional>

#include "base/parallel.hpp"

namespace d3map::world {
namespace {

constexpr double opening_epsilon = 0.001;

/// Each node's plane is cut down to the node's cell, and then divided among the leaves on its two sides.
class OpeningFinder {
 public:
  OpeningFinder(const Tree& tree, Budget& budget, std::vector<Opening>& openings)
      : tree_(tree), pusher_(tree), tab_(budget), openings_(openings) {}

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
    pusher_.cutter.clear();
    const Divider& divider = tree_.planes[node.plane];
    const std::optional<Sheet> sheet = section(divider, cell.box);
    if (!sheet) return;
    const Vec3& normal = divider.plane.normal;
    for_open_leaves(*sheet, node.front, normal, [&](NodeIndex front, const Sheet& piece) {
      for_open_leaves(piece, node.back(), -normal,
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

  bool is_solid(NodeIndex node) const { return tree_.nodes[node].label == solid_label; }

  /// Keeps what is in front. dmap drops an opening that gets no further than 0.1 from a side of the cell.
  bool trim(Sheet& sheet, const Divider& divider, Tie keep) {
    const Extent extent = pusher_.cutter.extent(sheet, divider);
    if ((keep == Tie::front ? extent.high : -extent.low) <= on_epsilon) return false;
    if (extent.high > opening_epsilon && extent.low < -opening_epsilon) {
      const Halves<Sheet> halves = pusher_.cutter.split(sheet, divider, opening_epsilon);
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
      pusher_.cutter.points(sheet, corners);
      for (Vec3& corner : corners) corner[axis] = -divider.plane.distance(corner) / divider.plane.normal[axis];
      sheet = pusher_.cutter.add(corners);
    }
    if (!trim_to_slab(sheet, box, axis)) return std::nullopt;
    for (auto wall = walls_.rbegin(); wall != walls_.rend(); ++wall)
      if (!trim(sheet, {*wall}, Tie::front)) return std::nullopt;
    return sheet;
  }

  template <typename Visit>
  void for_open_leaves(const Sheet& sheet, NodeIndex start, const Vec3& toward, const Visit& visit) {
    pusher_.push(sheet, start, toward, opening_epsilon, [&](NodeIndex index, const Sheet& piece) {
      const Tree::Node& node = tree_.nodes[index];
      if (node.label == solid_label || !tab_.spend(1)) return false;
      if (node.is_leaf() && !pusher_.cutter.is_tiny(piece)) visit(index, piece);
      return true;
    });
  }

  void add(NodeIndex front, NodeIndex back, PlaneId plane, const Sheet& sheet) {
    tab_.spend(0, 1);
    openings_.push_back({front, back, plane, static_cast<float>(pusher_.cutter.area(sheet)),
                         pusher_.cutter.center(sheet), sheet.box.min, sheet.box.max});
  }

  const Tree& tree_;
  SheetPusher pusher_;
  Budget::Tab tab_;
  std::vector<Opening>& openings_;
  std::vector<Task> pending_;
  std::vector<Plane> walls_;
};

}  // namespace

std::vector<Opening> find_openings(const Tree& tree, Budget& budget) {
  if (tree.nodes.front().is_leaf()) return {};
  constexpr std::size_t task_count = 32;
  std::vector<std::vector<Opening>> found(task_count);
  base::parallel_for(task_count, [&](std::size_t task) {
    OpeningFinder finder(tree, budget, found[task]);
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
