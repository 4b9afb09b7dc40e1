#pragma once

#include <vector>

#include "assets/scripts.hpp"
#include "game/mission_graph.hpp"

namespace d3map::game {

/// What each file of the script names. A file's includes come first, in the order of `report.includes`.
std::vector<Edges> edges_of_script(const assets::Script& script);

}  // namespace d3map::game
