#include "world/flat_leaves.hpp"

namespace d3map::world {

FlatLeaves::FlatLeaves(const Tree& tree, std::span<const Opening> openings)
    : tree_(tree), openings_(openings), flat_(tree.nodes.size()) {
  std::vector<NodeIndex> pending;
  for (const Tree::Cell& block : tree.blocks) {
    for (pending.assign(1, block.node); !pending.empty();) {
      const NodeIndex index = pending.back();
      pending.pop_back();
      const Tree::Node& node = tree.nodes[index];
      if (node.is_leaf()) continue;
      const Divider& divider = tree.planes[node.plane];
      flat_[node.front] = flat_[index] || (divider.is_axial() && -divider.plane.d == block.box.max[divider.axis]);
      flat_[node.back()] = flat_[index];
      empty_ = empty_ && !flat_[node.front];
      pending.push_back(node.front);
      pending.push_back(node.back());
    }
  }
}

std::optional<GridFault> FlatLeaves::fault_on(std::span<const OpeningIndex> route) const {
  std::optional<GridFault> first;
  for (std::size_t i = 1; i < route.size(); ++i) {
    const Opening &in = openings_[route[i - 1]], &out = openings_[route[i]];
    if (in.back != out.back || !flat_[in.back]) continue;
    // The two openings are in front of the leaf, and so is the wall between them.
    const Divider& divider = tree_.planes[in.plane];
    const GridFault fault{(in.center() + out.center()) / 2.0, main_axis(divider.plane.normal)};
    const Vec3 lift = on_epsilon * divider.plane.normal;
    if (!tree_.is_clear(in.center() + lift, out.center() + lift)) return fault;
    if (!first) first = fault;
  }
  return first;
}

}  // namespace d3map::world
