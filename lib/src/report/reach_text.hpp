#pragma once

#include <string>

#include "level/level_state.hpp"

namespace d3map::report {

/// The floors that the player can reach, as strips along x for page/layers.js. Each has six packed numbers: the changes
/// in x, y and z of its corner, its length and width, and 1 if a way leads there from a start.
std::string reach_text(const LevelState& level);

}  // namespace d3map::report
