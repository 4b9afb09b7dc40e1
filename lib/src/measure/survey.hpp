// Looks around from all over a map, to find the views that cost most.
#pragma once

#include <cstddef>
#include <vector>

#include "measure/standing_places.hpp"
#include "measure/view_cost.hpp"

namespace d3map::measure {

inline constexpr std::size_t default_survey_views = 2000;

struct Survey {
  /// How many views each place has: eight, or four if there would be too many.
  std::size_t directions = 0;
  /// Place after place, sorted by area.
  std::vector<CostedView> views;
  /// By AreaId, the most of each measure in any view from the area. Nothing if it has no place to stand.
  std::vector<std::optional<ViewCost>> areas;

  std::size_t places() const { return views.size() / directions; }
  /// The worst first, and only the worst of each place.
  std::vector<const CostedView*> worst(Measure measure, std::size_t count) const;
};

/// The coster's Lighting must have portals. The cameras get their field of view and distances from `lens`. There are
/// at most `views` views, unless four in each area are more. Fails past a limit on work.
Result<Survey> survey(const LevelState& level, const ViewCoster& coster, const Camera& lens,
                      std::size_t views = default_survey_views, Floors floors = Floors::reachable);

}  // namespace d3map::measure
