#include "world/tree_builder.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

#include "base/parallel.hpp"
#include "base/profile_facts.hpp"
#include "world/face_set.hpp"
#include "world/plane_chooser.hpp"

namespace d3map::world {
namespace {

constexpr double outside_margin = 8;

/// Divides blocks of the grid by the planes of their faces.
class BlockBuilder {
 public:
  BlockBuilder(const PlaneTable& planes, Budget& budget) : planes_(planes), tab_(budget) {}

  /// The root is first, and the nodes are numbered among themselves.
  std::vector<Tree::Node> build(const FaceSet& all, std::span<const FaceIndex> list) {
    set_.faces.clear();
    set_.cutter.clear();
    for (const FaceIndex index : list) {
      const FaceSet::Face& face = all.faces[index];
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
    const PlaneId plane = chooser_.choose(list);
    const std::size_t faces_before = set_.faces.size();
    if (list.size() > 1) {
      set_.deal(list, plane, planes_[plane], front_, back_);
    } else {
      front_.clear();
      back_.clear();
    }
    if (!tab_.spend(list.size(), 2 + set_.faces.size() - faces_before)) return false;

    const auto front = static_cast<NodeIndex>(nodes_.size());
    nodes_[task.node] = {plane, front};
    nodes_.emplace_back();
    nodes_.emplace_back();
    lists_.resize(task.first);
    for (const auto& [child, faces] : {std::pair(front + 1, &back_), std::pair(front, &front_)}) {
      if (faces->empty()) continue;
      pending_.push_back({child, lists_.size(), task.depth + 1});
      lists_.insert(lists_.end(), faces->begin(), faces->end());
    }
    return true;
  }

  const PlaneTable& planes_;
  Budget::Tab tab_;
  FaceSet set_;
  PlaneChooser chooser_{planes_, set_, tab_};
  std::vector<Tree::Node> nodes_;
  std::vector<Task> pending_;
  std::vector<FaceIndex> lists_;
  std::vector<FaceIndex> front_;
  std::vector<FaceIndex> back_;
};

/// In the order in which dmap meets them: the brushes as in the file, and the sides of each from last to first.
FaceSet collect_faces(std::span<const HullBrush> brushes, const geometry::Shapes& shapes, const Materials& materials,
                      Profile profile, PlaneTable& planes) {
  FaceSet set;
  set.faces.reserve(9 * brushes.size());
  geometry::Polygon polygon;
  for (const HullBrush& brush : brushes) {
    const std::size_t first = set.faces.size();
    const bool is_box = is_upright_box(*brush.shape);
    const Box bounds{brush.shape->bounds.min + brush.offset, brush.shape->bounds.max + brush.offset};
    for (std::size_t face = 0; face < brush.shape->sides.size(); ++face) {
      const geometry::Side& side = brush.shape->sides[face];
      const bool portal = brush.is_visportal && materials.is_portal(shapes.materials(brush.brush)[face]);
      if (side.vertex_count < 3 || (brush.is_visportal && !portal && !facts::splits_by_all_visportal_sides(profile)))
        continue;
      if (!is_box) side_polygon(brush, side, polygon);
      set.faces.push_back({is_box ? Sheet{side_of_box(bounds, side.plane.normal)} : set.cutter.add(polygon),
                           planes.add(side.plane.moved(brush.offset)), portal});
    }
    std::reverse(set.faces.begin() + static_cast<std::ptrdiff_t>(first), set.faces.end());
  }
  return set;
}

float block_size_for(std::span<const FaceSet::Face> faces) {
  double area = 0, length = 0;
  for (const FaceSet::Face& face : faces) {
    const Vec3 size = face.sheet.box.size();
    area += size.x * size.y + size.y * size.z + size.z * size.x;
    length += size.x + size.y + size.z;
  }
  double side = 1024;
  while (area / (side * side) + length / side > max_grid_pieces) side *= 2;
  return static_cast<float>(side);
}

/// In floats, as dmap: a cell that ends on a face a hair past 0 must still be exactly two blocks wide.
std::optional<Plane> grid_plane(const Box& bounds, float side) {
  for (int axis = 0; axis < 3; ++axis) {
    const auto low = static_cast<float>(bounds.min[axis]), high = static_cast<float>(bounds.max[axis]);
    const float half = (high - low) / 2;
    const float at = side * (std::floor((half > side ? low + half : low) / side) + 1);
    if (at <= low + 1 || at >= high - 1) continue;
    Plane plane{Vec3(0), -double{at}};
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
  for (const FaceSet::Face& face : set.faces) bounds.add(face.sheet.box);
  tree.box = bounds.grown(outside_margin);
  const float side = block_size_for(set.faces);

  std::vector<std::vector<FaceIndex>> blocks;
  std::vector<Task> pending{{{0, tree.box}, std::vector<FaceIndex>(set.faces.size())}};
  std::iota(pending[0].list.rbegin(), pending[0].list.rend(), 0);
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
