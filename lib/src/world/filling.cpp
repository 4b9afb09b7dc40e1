#include "world/filling.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "base/parallel.hpp"
#include "world/chunk.hpp"

namespace d3map::world {
namespace {

/// dmap drops smaller pieces of a brush, and so now and then loses a slanted visportal that fits.
constexpr double least_volume = 1;

struct Step {
  Chunk chunk;
  NodeIndex node;
};

/// Finds the leaves of a brush with dmap's tolerances, by which a thin brush may miss a leaf or fill it.
class BrushPusher {
 public:
  BrushPusher(const Tree& tree, Budget& budget) : tree_(tree), tab_(budget) {}

  template <typename Visit>
  void push(const HullBrush& brush, const Visit& visit) {
    cutter_.clear();
    pending_.assign(1, {chunk_of(brush), 0});
    while (!pending_.empty()) {
      Step step = pending_.back();
      pending_.pop_back();
      std::size_t steps = 0;
      bool kept = true;
      for (; kept && !tree_.nodes[step.node].is_leaf(); ++steps) kept = descend(step);
      if (!tab_.spend(steps + step.chunk.count, brush.is_visportal ? 1 : 0)) return;
      if (kept) visit(step.node);
    }
  }

 private:
  Chunk chunk_of(const HullBrush& brush) {
    Chunk chunk{{brush.shape->bounds.min + brush.offset, brush.shape->bounds.max + brush.offset}};
    for (const geometry::Side& side : brush.shape->sides) {
      const Divider divider = Divider::of(side.plane.moved(brush.offset));
      if (divider.is_axial() || side.vertex_count == 0) continue;
      const Extent extent = cutter_.extent(chunk, divider);
      if (extent.low < 0 && extent.high > 0) chunk = cutter_.split(chunk, divider).back;
    }
    return chunk;
  }

  /// False if what is left of the piece is too small to keep.
  bool descend(Step& step) {
    const Tree::Node& node = tree_.nodes[step.node];
    const Divider& divider = tree_.planes[node.plane];
    const Extent extent = cutter_.extent(step.chunk, divider);
    if (extent.high < on_epsilon || extent.low > -on_epsilon) {
      step.node = extent.high < on_epsilon ? node.back() : node.front;
      return true;
    }
    const ChunkCutter::Cut cut = cutter_.split(step.chunk, divider);
    if (cut.tiny) {
      step.node = extent.high > -extent.low ? node.front : node.back();
      return true;
    }
    if (cutter_.has_volume(cut.back, least_volume)) pending_.push_back({cut.back, node.back()});
    step = {cut.front, node.front};
    return cutter_.has_volume(cut.front, least_volume);
  }

  const Tree& tree_;
  Budget::Tab tab_;
  ChunkCutter cutter_;
  std::vector<Step> pending_;
};

}  // namespace

std::vector<VisportalPiece> fill_brushes(Tree& tree, std::span<const HullBrush> brushes, Budget& budget) {
  std::vector<std::atomic<bool>> solid(tree.nodes.size());
  std::vector<VisportalPiece> pieces;
  std::mutex pieces_mutex;
  base::parallel_ranges(brushes.size(), 256, [&](std::size_t begin, std::size_t end) {
    BrushPusher pusher(tree, budget);
    std::vector<VisportalPiece> found;
    for (std::size_t i = begin; i < end; ++i) {
      pusher.push(brushes[i], [&](NodeIndex leaf) {
        if (brushes[i].seals) solid[leaf].store(true, std::memory_order_relaxed);
        if (brushes[i].is_visportal) found.push_back({leaf, static_cast<std::uint32_t>(i)});
      });
    }
    const std::lock_guard lock(pieces_mutex);
    pieces.insert(pieces.end(), found.begin(), found.end());
  });
  for (std::size_t node = 0; node < solid.size(); ++node)
    if (solid[node].load(std::memory_order_relaxed)) tree.nodes[node].label = solid_label;
  tree.summarize();
  std::sort(pieces.begin(), pieces.end());
  return pieces;
}

std::vector<Box> area_bounds(const Tree& tree, std::size_t area_count) {
  constexpr double epsilon = 1e-6;
  std::vector<Box> bounds(area_count);
  if (tree.box.empty()) return bounds;
  ChunkCutter cutter;
  std::vector<Step> pending{{{tree.box}, 0}};
  while (!pending.empty()) {
    const Step step = pending.back();
    pending.pop_back();
    const Tree::Node& node = tree.nodes[step.node];
    if (node.label >= 0) bounds[static_cast<std::size_t>(node.label)].add(step.chunk.box);
    if (node.label != mixed_label) continue;
    // Every chunk that still waits is then a box too.
    if (step.chunk.count == 0) cutter.clear();
    const Divider& divider = tree.planes[node.plane];
    const Extent extent = cutter.extent(step.chunk, divider);
    if (extent.high < epsilon || extent.low > -epsilon) {
      pending.push_back({step.chunk, extent.high < epsilon ? node.back() : node.front});
      continue;
    }
    const ChunkCutter::Cut cut = cutter.split(step.chunk, divider);
    pending.push_back({cut.back, node.back()});
    pending.push_back({cut.front, node.front});
  }
  return bounds;
}

}  // namespace d3map::world
