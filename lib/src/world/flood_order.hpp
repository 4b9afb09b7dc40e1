// The order in which dmap meets the openings when it floods the areas.
#pragma once

#include <span>

#include "base/function_ref.hpp"
#include "world/openings.hpp"

namespace d3map::world {

enum class Passage { open, blocked, stop };

/// Floods the open leaves, and asks `meet` what to do at each opening. It meets one from both sides.
void flood_as_dmap(const Tree& tree, std::span<const Opening> openings, base::FunctionRef<Passage(OpeningIndex)> meet);

}  // namespace d3map::world
