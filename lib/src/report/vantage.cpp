#include "report/vantage.hpp"

namespace d3map::report {

spatial::Viewpoint vantage_on(const Vec3& target, const world::World& world) {
  // The target may be the middle of a wall, so the first steps may be in solid.
  constexpr int step = 16, buried_steps = 3, most_steps = 8;
  spatial::Viewpoint best{target};
  int best_steps = 0;
  for (const double pitch : {15.0, -15.0, 50.0, -50.0})
    for (const double yaw : {0.0, 90.0, 180.0, 270.0, 45.0, 135.0, 225.0, 315.0}) {
      const Angles angles{pitch, yaw};
      const Vec3 back = -to_axes(angles)[0] * double{step};
      int open_steps = 0;
      for (int steps = 1; steps <= most_steps; ++steps) {
        if (world.space_at(target + back * static_cast<double>(steps)) != world::Space::open) {
          if (open_steps > 0 || steps > buried_steps) break;
        } else if (++open_steps > best_steps) {
          best_steps = open_steps;
          // A step short of the last open point, to keep clear of the wall behind.
          best = {glm::round(target + back * static_cast<double>(open_steps > 1 ? steps - 1 : steps)), angles};
        }
      }
      if (best_steps == most_steps) return best;
    }
  return best;
}

}  // namespace d3map::report
