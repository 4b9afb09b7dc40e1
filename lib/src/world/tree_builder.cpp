#include "world/tree_builder.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

#include "base/parallel.hpp"

namespace d3map::world {
namespace {

constexpr double split_epsilon = 2 * on_epsilon;
constexpr double outside_margin = 8;

struct Face {
  Sheet sheet;
  PlaneId plane;
  bool portal;
};
using FaceIndex = std::uint32_t;

/// Faces, and dmap's way of dealing them to the two sides of a plane.
struct FaceSet {
  std::vector<Face> faces;
  SheetCutter cutter;

  /// Appends in the order of `list`. dmap's lists grow at the front, so it meets the faces of each last to first.
  void deal(std::span<const FaceIndex> list, PlaneId plane, const Divider& divider, std::vector<FaceIndex>& front,
            std::vector<FaceIndex>& back) {
    for (auto each = list.rbegin(); each != list.rend(); ++each) {
      Face& face = faces[*each];
      if (face.plane == plane) continue;
      const Extent extent = cutter.extent(face.sheet, divider);
      const bool in_front = extent.high > on_epsilon, behind = extent.low < -on_epsilon;
      if (in_front != behind) (in_front ? front : back).push_back(*each);
      if (!in_front || !behind) continue;

      face.portal = false;  // dmap forgets it
      if (extent.low >= -split_epsilon || extent.high <= split_epsilon) {
        (extent.high > split_epsilon ? front : back).push_back(*each);
        continue;
      }
      const Halves<Sheet> halves = cutter.split(face.sheet, divider, split_epsilon);
      face.sheet = halves.front;
      front.push_back(*each);
      back.push_back(static_cast<FaceIndex>(faces.size()));
      faces.push_back({halves.back, face.plane, false});
    }
  }
};

/// Divides blocks of the grid by the planes of their faces.
class BlockBuilder {
 public:
  BlockBuilder(const PlaneTable& planes, Budget& budget) : planes_(planes), tab_(budget), facing_(planes.size()) {}

  /// The root is first, and the nodes are numbered among themselves.
  std::vector<Tree::Node> build(const FaceSet& all, std::span<const FaceIndex> list) {
    set_.faces.clear();
    set_.cutter.clear();
    for (const FaceIndex index : list) {
      const Face& face = all.faces[index];
      set_.faces.push_back({set_.cutter.add(face.sheet, all.cutter), face.plane, face.portal});
    }
    lists_.resize(list.size());
    std::iota(lists_.begin(), lists_.end(), 0);
    nodes_.assign(1, {});
    pending_.assign(1, {0, 0, 0});
    while (!pending_.empty()) {
      const Task task = pending_.back();
      pending_.pop_back();
      if (!divide(task)) break;
    }
    return nodes_;
  }

 private:
  /// Its faces are the end of `lists_`, from `first`.
  struct Task {
    NodeIndex node;
    std::size_t first;
    std::size_t depth;
  };

  bool divide(const Task& task) {
    const std::span<FaceIndex> list = std::span(lists_).subspan(task.first);
    // Equal scores would peel a long row of brushes off one by one. Real maps do not get this deep with this many.
    if (task.depth > 200 && list.size() > 1000)
      std::rotate(list.begin(), list.begin() + std::ssize(list) / 2, list.end());
    const PlaneId plane = choose_plane(list);
    const std::size_t faces_before = set_.faces.size();
    front_.clear();
    back_.clear();
    set_.deal(list, plane, planes_[plane], front_, back_);
    if (!tab_.spend(list.size(), 2 + set_.faces.size() - faces_before)) return false;

    const auto front = static_cast<NodeIndex>(nodes_.size());
    nodes_[task.node] = {plane, front};
    nodes_.resize(nodes_.size() + 2);
    lists_.resize(task.first);
    for (const auto& [child, faces] : {std::pair(front + 1, &back_), std::pair(front, &front_)}) {
      if (faces->empty()) continue;
      pending_.push_back({child, lists_.size(), task.depth + 1});
      lists_.insert(lists_.end(), faces->begin(), faces->end());
    }
    return true;
  }

  /// The first plane with the best score: faces on it, less faces cut, plus 1 if it is axial. Portals go first.
  PlaneId choose_plane(std::span<const FaceIndex> list) {
    if (list.size() == 1) return set_.faces[list[0]].plane;
    bool portals = false;
    for (const FaceIndex index : list) {
      ++facing_[set_.faces[index].plane];
      portals |= set_.faces[index].portal;
    }
    PlaneId best = set_.faces[list.back()].plane;
    int best_score = -static_cast<int>(list.size());
    for (auto each = list.rbegin(); each != list.rend(); ++each) {
      const Face& face = set_.faces[*each];
      if (face.portal != portals || facing_[face.plane] == 0) continue;
      const int at_most = std::exchange(facing_[face.plane], 0) + int{planes_[face.plane].is_axial()};
      if (at_most <= best_score) continue;
      if (!tab_.spend(list.size() / 4)) break;
      const int score = at_most - count_cuts(list, face.plane, at_most - best_score);
      if (score <= best_score) continue;
      best = face.plane;
      best_score = score;
    }
    if (portals)
      for (const FaceIndex index : list) facing_[set_.faces[index].plane] = 0;
    return best;
  }

  /// Stops counting at `enough`.
  int count_cuts(std::span<const FaceIndex> list, PlaneId plane, int enough) const {
    const Divider divider = planes_[plane];
    int cuts = 0;
    for (const FaceIndex index : list) {
      const Face& face = set_.faces[index];
      const Extent extent = set_.cutter.extent(face.sheet, divider);
      cuts += int{std::min(extent.high, -extent.low) > on_epsilon} & int{face.plane != plane};
      if (cuts >= enough) break;
    }
    return cuts;
  }

  const PlaneTable& planes_;
  Budget::Tab tab_;
  std::vector<int> facing_;  // by plane; zero between calls
  FaceSet set_;
  std::vector<Tree::Node> nodes_;
  std::vector<Task> pending_;
  std::vector<FaceIndex> lists_;
  std::vector<FaceIndex> front_;
  std::vector<FaceIndex> back_;
};

FaceSet collect_faces(std::span<const HullBrush> brushes, const geometry::Shapes& shapes, const Materials& materials,
                      Profile profile, PlaneTable& planes) {
  FaceSet set;
  set.faces.reserve(9 * brushes.size());
  geometry::Polygon polygon;
  for (const HullBrush& brush : brushes) {
    for (std::size_t face = 0; face < brush.shape->sides.size(); ++face) {
      const geometry::Side& side = brush.shape->sides[face];
      const bool portal = brush.is_visportal && materials.is_portal(shapes.materials(brush.brush)[face]);
      if (side.vertex_count < 3 || (brush.is_visportal && !portal && profile != Profile::darkmod)) continue;
      side_polygon(brush, side, polygon);
      set.faces.push_back({set.cutter.add(polygon), planes.add(side.plane.moved(brush.offset)), portal});
    }
  }
  return set;
}

double block_size_for(std::span<const Face> faces) {
  double area = 0, length = 0;
  for (const Face& face : faces) {
    const Vec3 size = face.sheet.box.size();
    area += size.x * size.y + size.y * size.z + size.z * size.x;
    length += size.x + size.y + size.z;
  }
  double side = 1024;
  while (area / (side * side) + length / side > max_grid_pieces) side *= 2;
  return side;
}

std::optional<Plane> grid_plane(const Box& bounds, double side) {
  for (int axis = 0; axis < 3; ++axis) {
    const double low = bounds.min[axis], high = bounds.max[axis], half = (high - low) / 2;
    const double at = side * (std::floor((half > side ? low + half : low) / side) + 1);
    if (at <= low + 1 || at >= high - 1) continue;
    Plane plane{Vec3(0), -at};
    plane.normal[axis] = 1;
    return plane;
  }
  return std::nullopt;
}

/// Gives the faces of each of the tree's blocks. Unlike dmap it leaves empty space whole.
std::vector<std::vector<FaceIndex>> cut_grid(FaceSet& set, Tree& tree) {
  struct Task {
    Tree::Cell cell;
    std::vector<FaceIndex> list;
  };
  Box bounds;
  for (const Face& face : set.faces) bounds.add(face.sheet.box);
  tree.box = bounds.grown(outside_margin);
  const double side = block_size_for(set.faces);

  std::vector<std::vector<FaceIndex>> blocks;
  std::vector<Task> pending{{{0, tree.box}, std::vector<FaceIndex>(set.faces.size())}};
  std::iota(pending[0].list.begin(), pending[0].list.end(), 0);
  while (!pending.empty()) {
    Task task = std::move(pending.back());
    pending.pop_back();
    if (task.list.empty()) continue;
    const Box& box = task.cell.box;
    const std::optional<Plane> cut = grid_plane({glm::max(box.min, bounds.min), glm::min(box.max, bounds.max)}, side);
    if (!cut) {
      tree.blocks.push_back(task.cell);
      blocks.push_back(std::move(task.list));
      continue;
    }
    const PlaneId plane = tree.planes.add(*cut);
    const auto first = static_cast<NodeIndex>(tree.nodes.size());
    tree.nodes[task.cell.node] = {plane, first};
    tree.nodes.resize(tree.nodes.size() + 2);
    tree.grid.push_back(task.cell);
    const Divider divider = tree.planes[plane].is_axial() ? tree.planes[plane] : Divider::of(*cut);
    const Halves<Box> boxes = split_box(box, divider);
    Task front{{first, boxes.front}}, back{{first + 1, boxes.back}};
    set.deal(task.list, plane, divider, front.list, back.list);
    pending.push_back(std::move(back));
    pending.push_back(std::move(front));
  }
  return blocks;
}

}  // namespace

Tree build_tree(std::span<const HullBrush> brushes, const geometry::Shapes& shapes, const Materials& materials,
                Profile profile, Budget& budget) {
  Tree tree;
  FaceSet set = collect_faces(brushes, shapes, materials, profile, tree.planes);
  if (set.faces.empty()) return tree;
  const std::vector<std::vector<FaceIndex>> lists = cut_grid(set, tree);

  std::vector<std::vector<Tree::Node>> subtrees(lists.size());
  base::parallel_ranges(lists.size(), 1 + lists.size() / 64, [&](std::size_t begin, std::size_t end) {
    BlockBuilder builder(tree.planes, budget);
    for (std::size_t block = begin; block < end; ++block) subtrees[block] = builder.build(set, lists[block]);
  });

  std::size_t total = tree.nodes.size();
  for (const std::vector<Tree::Node>& subtree : subtrees) total += subtree.size() - 1;
  tree.nodes.reserve(total);
  for (std::size_t block = 0; block < subtrees.size(); ++block) {
    std::vector<Tree::Node>& subtree = subtrees[block];
    const auto shift = static_cast<NodeIndex>(tree.nodes.size() - 1);
    for (Tree::Node& node : subtree) node.front += node.is_leaf() ? 0 : shift;
    tree.nodes[tree.blocks[block].node] = subtree.front();
    tree.nodes.insert(tree.nodes.end(), subtree.begin() + 1, subtree.end());
  }
  return tree;
}

}  // namespace d3map::world
