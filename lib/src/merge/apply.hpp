#pragma once

#include "merge/plan.hpp"

namespace d3map::merge {

/// By the id of a node of the result. For ours, only the id says anything of the node as it was.
using Lineages = std::vector<Lineage<Node>>;

/// Turns `ours` into the result. The plan's levels must not be used afterwards.
Result<Lineages> apply(Plan& plan, Map& ours);

/// Puts the nodes in the order that theirs has them in, with the others after them.
void adopt_their_order(Map& result, const Lineages& lineages);

}  // namespace d3map::merge
