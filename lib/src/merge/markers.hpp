// Open conflicts as entities that the game does not show and lint reports.
#pragma once

#include "merge/apply.hpp"

namespace d3map::merge {

/// Appends a marker for each dispute, and gives the conflict its name. Returns all that a mapper should look at: the
/// markers, the primitives of theirs in them, and the nodes that they are about.
Result<std::vector<Node>> add_markers(Plan& plan, Map& result, Lineages& lineages);

}  // namespace d3map::merge
