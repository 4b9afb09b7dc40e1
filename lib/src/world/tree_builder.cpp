#include "world/tree_builder.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

#include "base/parallel.hpp"
#include "base/profile_facts.hpp"
#include "world/face_set.hpp"
#include "world/grid.hpp"
#include "world/plane_chooser.hpp"

namespace d3map::world {
namespace {

constexpr double outside_margin = 8;

struct Block {
  NodeBounds bounds;
  std::vector<FaceIndex> faces;
};

/// Divides blocks of the grid by the planes of their faces.
class BlockBuilder {
 public:
  BlockBuilder(const PlaneTable& planes, const Grid& grid, Budget& budget)
      : planes_(planes), grid_(grid), tab_(budget) {}

  /// The root is first, and the nodes are numbered among themselves.
  std::vector<Tree::Node> build(const FaceSet& all, const Block& block) {
    set_.faces.clear();
    set_.cutter.clear();
    for (const FaceIndex index : block.faces) {
      const FaceSet::Face& face = all.faces[index];
      set_.faces.push_back({set_.cutter.add(face.sheet, all.cutter), face.plane, face.portal, face.flipped});
    }
    lists_.resize(block.faces.size());
    std::iota(lists_.begin(), lists_.end(), 0);
    nodes_.assign(1, {});
    uncut_ = grid_.block_around(block.bounds);
    pending_.assign(1, {0, 0, 0, block.bounds});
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
    NodeBounds bounds;
    std::optional<PlaneId> grid_plane;
  };

  bool divide(const Task& task) {
    const std::span<FaceIndex> list = std::span(lists_).subspan(task.first);
    // Equal scores would peel a long row of brushes off one by one. Real maps do not get this deep with this many.
    if (task.depth > 200 && list.size() > 1000)
      std::rotate(list.begin(), list.begin() + std::ssize(list) / 2, list.end());
    const PlaneId plane = task.grid_plane ? *task.grid_plane : chooser_.choose(list);
    const std::size_t faces_before = set_.faces.size();
    if (list.size() > 1 || task.grid_plane) {
      set_.deal(list, planes_, plane, front_, back_);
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
    const Halves<NodeBounds> bounds = task.bounds.split(planes_[plane]);
    add_task(front + 1, back_, bounds.back, task.depth + 1);
    add_task(front, front_, bounds.front, task.depth + 1);
    return true;
  }

  void add_task(NodeIndex node, const std::vector<FaceIndex>& faces, const NodeBounds& bounds, std::size_t depth) {
    const std::optional<PlaneId> grid_plane = uncut_.contains(bounds) ? std::nullopt : grid_.plane_through(bounds);
    if (faces.empty() && !grid_plane) return;
    pending_.push_back({node, lists_.size(), depth, bounds, grid_plane});
    lists_.insert(lists_.end(), faces.begin(), faces.end());
  }

  const PlaneTable& planes_;
  const Grid& grid_;
  /// The grid cuts nothing within these.
  NodeBounds uncut_{};
  Budget::Tab tab_;
  FaceSet set_;
  PlaneChooser chooser_{planes_, set_, tab_};
  std::vector<Tree::Node> nodes_;
  std::vector<Task> pending_;
  std::vector<FaceIndex> lists_;
  std::vector<FaceIndex> front_;
  std::vector<FaceIndex> back_;
};

/// The first side on a slanted plane decides which way the plane faces, even if that side divides nothing.
void note_direction(const Plane& plane, PlaneTable& planes) {
  if (!Divider::of(plane).is_axial() && std::abs(plane.d) < 2 * geometry::world_limit) planes.add(plane);
}

/// In the order in which dmap meets them: the brushes as in the file, and the sides of each from last to first.
FaceSet collect_faces(std::span<const HullBrush> brushes, const geometry::Shapes& shapes, const Materials& materials,
                      Profile profile, PlaneTable& planes) {
  FaceSet set;
  set.faces.reserve(9 * brushes.size());
  geometry::Polygon polygon;
  auto unlisted = brushes.front().brush.entity().brushes().begin();
  for (const HullBrush& brush : brushes) {
    if (!brush.brush.entity().previous_sibling()) {
      for (; *unlisted != brush.brush; ++unlisted)
        for (const geometry::Side& side : shapes.shape(*unlisted).sides) note_direction(side.plane, planes);
      ++unlisted;
    }
    const std::size_t first = set.faces.size();
    const bool is_box = is_upright_box(*brush.shape);
    const Box bounds{brush.shape->bounds.min + brush.offset, brush.shape->bounds.max + brush.offset};
    for (std::size_t face = 0; face < brush.shape->sides.size(); ++face) {
      const geometry::Side& side = brush.shape->sides[face];
      const bool portal = brush.is_visportal && materials.is_portal(shapes.materials(brush.brush)[face]);
      if (side.vertex_count < 3 || (brush.is_visportal && !portal && !facts::splits_by_all_visportal_sides(profile))) {
        note_direction(side.plane.moved(brush.offset), planes);
        continue;
      }
      if (!is_box) side_polygon(brush, side, polygon);
      const PlaneId plane = planes.add(side.plane.moved(brush.offset));
      set.faces.push_back({is_box ? Sheet{side_of_box(bounds, side.plane.normal)} : set.cutter.add(polygon), plane,
                           portal, glm::dot(side.plane.normal, planes[plane].plane.normal) < 0});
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

/// Gives the tree's blocks. Unlike dmap it leaves empty space whole.
std::vector<Block> cut_grid(FaceSet& set, const Grid& grid, const NodeBounds& bounds, Tree& tree) {
  struct Task {
    Tree::Cell cell;
    Block block;
  };
  std::vector<Block> blocks;
  std::vector<Task> pending{{{0, tree.box}, {bounds, std::vector<FaceIndex>(set.faces.size())}}};
  std::iota(pending[0].block.faces.rbegin(), pending[0].block.faces.rend(), 0);
  while (!pending.empty()) {
    Task task = std::move(pending.back());
    pending.pop_back();
    if (task.block.faces.empty()) continue;
    const std::optional<PlaneId> plane = grid.plane_through(task.block.bounds);
    if (!plane) {
      tree.blocks.push_back(task.cell);
      blocks.push_back(std::move(task.block));
      continue;
    }
    const auto first = static_cast<NodeIndex>(tree.nodes.size());
    tree.nodes[task.cell.node] = {*plane, first};
    tree.nodes.resize(tree.nodes.size() + 2);
    tree.grid.push_back(task.cell);
    const Halves<Box> boxes = split_box(task.cell.box, tree.planes[*plane]);
    const Halves<NodeBounds> halves = task.block.bounds.split(tree.planes[*plane]);
    Task front{{first, boxes.front}, {halves.front}}, back{{first + 1, boxes.back}, {halves.back}};
    set.deal(task.block.faces, tree.planes, *plane, front.block.faces, back.block.faces);
    pending.push_back(std::move(back));
    pending.push_back(std::move(front));
  }
  return blocks;
}

}  // namespace

Tree build_tree(std::span<const HullBrush> brushes, const geometry::Shapes& shapes, const Materials& materials,
                Profile profile, Budget& budget) {
  Tree tree;
  if (brushes.empty()) return tree;
  FaceSet set = collect_faces(brushes, shapes, materials, profile, tree.planes);
  if (set.faces.empty()) return tree;
  Box box;
  for (const FaceSet::Face& face : set.faces) box.add(face.sheet.box);
  tree.box = box.grown(outside_margin);
  const NodeBounds bounds{box.min, box.max};
  const Grid grid(block_size_for(set.faces), bounds, tree.planes);
  const std::vector<Block> blocks = cut_grid(set, grid, bounds, tree);

  std::vector<std::vector<Tree::Node>> subtrees(blocks.size());
  base::parallel_ranges(blocks.size(), 1 + blocks.size() / 64, [&](std::size_t begin, std::size_t end) {
    BlockBuilder builder(tree.planes, grid, budget);
    for (std::size_t block = begin; block < end; ++block) subtrees[block] = builder.build(set, blocks[block]);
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
