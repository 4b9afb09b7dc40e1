#pragma once

#include "level/level_state.hpp"

namespace d3map::sight {
class Sight;
}

namespace d3map::level {

/// Built on first use. Null if the map has too many triangles for it: see LevelState::fits().
const sight::Sight* sight_of(const LevelState& level);

}  // namespace d3map::level
