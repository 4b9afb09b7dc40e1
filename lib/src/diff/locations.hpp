#pragma once

#include <span>
#include <string>
#include <vector>

#include "d3map/level.hpp"
#include "diff/diff.hpp"

namespace d3map::diff {

/// For each change, the name of the level's location in which it lies; empty if it lies in none. In a level that leaks
/// or is too large to divide into areas, the location whose entity is nearest.
std::vector<std::string> locations_of(std::span<const Change> changes, const Level& level);

}  // namespace d3map::diff
