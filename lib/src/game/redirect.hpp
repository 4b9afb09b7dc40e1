#pragma once

#include <string_view>
#include <vector>

#include "game/link_graph.hpp"

namespace d3map::game {

/// Writes another name into each link's value, or into its key where that holds the name. The links are those of
/// `map`, and the keys that they are in must not have been edited since.
Status redirect(std::vector<Edge> links, std::string_view name, Map& map);

}  // namespace d3map::game
