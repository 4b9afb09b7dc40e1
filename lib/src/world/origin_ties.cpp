#include "world/origin_ties.hpp"

#include <cmath>
#include <vector>

#include "world/hull.hpp"

namespace d3map::world {

std::optional<OriginTie> origin_tie(Entity entity, const Vec3& origin, const Tree& tree,
                                    base::FunctionRef<bool(NodeIndex leaf)> is_void) {
  OriginTie tie{entity, is_void(tree.leaf_at(origin))};
  bool touches_solid = false, touches_void = false;
  std::vector<NodeIndex> pending;
  for (NodeIndex index = 0;;) {
    const Tree::Node& node = tree.nodes[index];
    if (!node.is_leaf() && node.label != solid_label) {
      const Divider& divider = tree.planes[node.plane];
      const double distance = divider.plane.distance(origin);
      if (std::abs(distance) <= fit_margin) {
        pending.push_back(node.back());
        tie.slanted |= !divider.is_axial();
      }
      index = distance >= -fit_margin ? node.front : node.back();
      continue;
    }
    touches_solid |= node.label == solid_label;
    touches_void |= is_void(index);
    if (pending.empty()) break;
    index = pending.back();
    pending.pop_back();
  }
  return touches_solid && touches_void ? std::optional(tie) : std::nullopt;
}

}  // namespace d3map::world
