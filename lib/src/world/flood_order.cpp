#include "world/flood_order.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "world/leaf_graph.hpp"

namespace d3map::world {
namespace {

/// dmap visits the nodes front first. At each it makes the node's opening, and then moves all openings of the node to
/// its children. An opening that is made or moved goes to the head of the lists on both its sides. So the latest is
/// first in a leaf's list, and those that were moved together are in the reverse of their earlier order.
class ListOrder {
 public:
  explicit ListOrder(const Tree& tree) : parents_(tree.nodes.size()), turns_(tree.nodes.size()) {
    std::int64_t turn = 0;
    for (std::vector<NodeIndex> pending{0}; !pending.empty();) {
      const NodeIndex index = pending.back();
      pending.pop_back();
      turns_[index] = turn++;
      const Tree::Node& node = tree.nodes[index];
      if (node.is_leaf()) {
        leaves_.push_back(index);
        continue;
      }
      parents_[node.front] = parents_[node.back()] = index;
      pending.push_back(node.back());
      pending.push_back(node.front);
    }
  }

  /// Front first.
  std::span<const NodeIndex> leaves() const { return leaves_; }

  /// The opening with the greater key is nearer to the head of a list.
  std::vector<std::int64_t> key_of(const Opening& opening) const {
    std::vector<std::int64_t> key;
    const auto add = [&](std::int64_t time) { key.push_back(key.size() % 2 == 0 ? time : -time); };
    NodeIndex maker = parents_[opening.back];
    for (; turns_[maker] > turns_[opening.front]; maker = parents_[maker]) add(2 * turns_[maker] + 1);
    for (NodeIndex node = parents_[opening.front]; node != maker; node = parents_[node]) add(2 * turns_[node] + 1);
    add(2 * turns_[maker]);
    // Of the halves of one opening, the back one is moved last.
    key.push_back(turns_[opening.front] + turns_[opening.back]);
    return key;
  }

 private:
  std::vector<NodeIndex> parents_;
  /// By node: its place in the order of the visits.
  std::vector<std::int64_t> turns_;
  std::vector<NodeIndex> leaves_;
};

}  // namespace

void flood_as_dmap(const Tree& tree, std::span<const Opening> openings, base::FunctionRef<Passage(OpeningIndex)> meet) {
  const ListOrder order(tree);
  const LeafGraph graph(tree.nodes.size(), openings);
  std::vector<bool> entered(tree.nodes.size());
  struct Exit {
    OpeningIndex opening;
    NodeIndex into;
  };
  std::vector<Exit> pending;
  std::vector<std::pair<std::vector<std::int64_t>, OpeningIndex>> list;
  const auto enter = [&](NodeIndex leaf) {
    if (entered[leaf] || tree.nodes[leaf].label < 0) return;
    entered[leaf] = true;
    list.clear();
    for (const OpeningIndex index : graph.openings_of(leaf)) list.emplace_back(order.key_of(openings[index]), index);
    std::ranges::sort(list);
    for (const auto& [key, index] : list) pending.push_back({index, openings[index].other(leaf)});
  };
  for (const NodeIndex leaf : order.leaves()) {
    for (enter(leaf); !pending.empty();) {
      const Exit exit = pending.back();
      pending.pop_back();
      const Passage passage = meet(exit.opening);
      if (passage == Passage::stop) return;
      if (passage == Passage::open) enter(exit.into);
    }
  }
}

}  // namespace d3map::world
