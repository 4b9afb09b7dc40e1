#pragma once

#include <vector>

#include "level/level_state.hpp"
#include "pack/contents.hpp"

namespace d3map::pack {

/// Finds the files of dmap that the map lacks, or that were made from another state of it. Leaves out the stale paths
/// of a size that no AI uses any more, since dmap never replaces those.
std::vector<Finding> check_compiled_files(const LevelState& level, const Item& map, Contents& contents,
                                          std::vector<SkippedRule>& skipped);

}  // namespace d3map::pack
