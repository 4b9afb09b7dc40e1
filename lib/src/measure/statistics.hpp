#pragma once

#include "d3map/measure.hpp"
#include "level/level_state.hpp"

namespace d3map::measure {

/// Without the world.
Statistics statistics_of(const LevelState& level);
WorldReport report_on_world(const LevelState& level);

/// Sets a scene's movers going, as BoundsOptions describes it. Gives a warning for each cycle of `bind` keys.
std::vector<Error> set_in_motion(Scene& scene, const Map& map, std::optional<double> time, bool idle);

}  // namespace d3map::measure
