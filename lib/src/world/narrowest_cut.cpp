// A minimum cut by Dinic's maximum flow algorithm, in which an opening carries as much as its area.
#include "world/narrowest_cut.hpp"

#include <algorithm>
#include <limits>

#include "world/limits.hpp"

namespace d3map::world {
namespace {

class Flow {
 public:
  Flow(const LeafGraph& graph, std::span<const NodeIndex> sources)
      : graph_(graph), sources_(sources), flows_(graph.openings().size()) {}

  /// Numbers the leaves by their distance over openings that are not full. Whether that reaches `beyond`.
  bool measure_levels() {
    levels_.assign(graph_.node_count(), unreached);
    tried_.assign(graph_.node_count(), 0);
    reached_.assign(sources_.begin(), sources_.end());
    for (const NodeIndex source : sources_) levels_[source] = 0;
    bool escapes = false;
    for (std::size_t next = 0; next < reached_.size(); ++next) {
      const NodeIndex leaf = reached_[next];
      for (const OpeningIndex opening : graph_.openings_of(leaf)) {
        const NodeIndex other = graph_.openings()[opening].other(leaf);
        if (levels_[other] != unreached || is_full(opening, leaf)) continue;
        escapes |= other == beyond;
        if (other == beyond) continue;
        levels_[other] = levels_[leaf] + 1;
        reached_.push_back(other);
      }
    }
    return escapes;
  }

  /// Fills every way on which the level rises at each step.
  void saturate() {
    for (const NodeIndex source : sources_) {
      way_.assign(1, source);
      while (!way_.empty()) {
        if (way_.back() == beyond) {
          fill_way();
        } else if (!advance()) {
          levels_[way_.back()] = unreached;
          way_.pop_back();
        }
      }
    }
  }

  const std::vector<NodeIndex>& reached() const { return reached_; }

 private:
  static constexpr std::uint32_t unreached = std::numeric_limits<std::uint32_t>::max();

  double room_left(OpeningIndex index, NodeIndex from) const {
    const Opening& opening = graph_.openings()[index];
    return opening.area - (from == opening.front ? flows_[index] : -flows_[index]);
  }
  /// The margin covers the rounding of the areas, so that of equal cuts the one nearest to the sources is found.
  bool is_full(OpeningIndex index, NodeIndex from) const {
    return room_left(index, from) <= 1e-4 * graph_.openings()[index].area;
  }
  OpeningIndex current_opening(NodeIndex leaf) const { return graph_.openings_of(leaf)[tried_[leaf]]; }

  bool advance() {
    const NodeIndex leaf = way_.back();
    for (; tried_[leaf] < graph_.openings_of(leaf).size(); ++tried_[leaf]) {
      const OpeningIndex opening = current_opening(leaf);
      const NodeIndex other = graph_.openings()[opening].other(leaf);
      if ((other != beyond && levels_[other] != levels_[leaf] + 1) || is_full(opening, leaf)) continue;
      way_.push_back(other);
      return true;
    }
    return false;
  }

  void fill_way() {
    way_.pop_back();
    double amount = std::numeric_limits<double>::infinity();
    for (const NodeIndex leaf : way_) amount = std::min(amount, room_left(current_opening(leaf), leaf));
    for (const NodeIndex leaf : way_) {
      const OpeningIndex opening = current_opening(leaf);
      flows_[opening] += leaf == graph_.openings()[opening].front ? amount : -amount;
    }
    const auto full = std::ranges::find_if(way_, [&](NodeIndex leaf) { return is_full(current_opening(leaf), leaf); });
    if (full != way_.end()) way_.erase(full + 1, way_.end());
  }

  const LeafGraph& graph_;
  std::span<const NodeIndex> sources_;
  /// From front to back.
  std::vector<double> flows_;
  std::vector<std::uint32_t> levels_;
  std::vector<std::uint32_t> tried_;
  std::vector<NodeIndex> reached_;
  std::vector<NodeIndex> way_;
};

}  // namespace

std::vector<NodeIndex> inside_narrowest_cut(const LeafGraph& graph, std::span<const NodeIndex> sources) {
  std::vector<NodeIndex> distinct(sources.begin(), sources.end());
  std::sort(distinct.begin(), distinct.end());
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  Flow flow(graph, distinct);
  for (std::size_t round = 0; flow.measure_levels(); ++round) {
    if (round == max_flow_rounds) return distinct;
    flow.saturate();
  }
  std::vector<NodeIndex> inside = flow.reached();
  std::sort(inside.begin(), inside.end());
  return inside;
}

}  // namespace d3map::world
