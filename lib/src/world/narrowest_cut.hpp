#pragma once

#include <span>
#include <vector>

#include "world/leaf_graph.hpp"

namespace d3map::world {

/// The leaves that stay with `sources` when the openings of the least total area are closed between them and
/// `beyond`. Sorted.
std::vector<NodeIndex> inside_narrowest_cut(const LeafGraph& graph, std::span<const NodeIndex> sources);

}  // namespace d3map::world
