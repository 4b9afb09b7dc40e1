#include "measure/standing_places.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <queue>

#include "level/sight_of.hpp"
#include "sight/sight.hpp"

namespace d3map::measure {
namespace {

/// The least between two places.
constexpr double spacing = 64;
constexpr std::size_t most_places_an_area = 4096;

/// Points just above everything that faces up into the level.
std::vector<Vec3> points_on_floors(const sight::Scenery& scenery, const world::World& world) {
  constexpr double least_area = 64, least_flatness = 0.7;
  const sight::Filter floors{sight::trait::stops_player, sight::role::lasting};
  std::vector<Vec3> points;
  for (const sight::Piece& piece : scenery.pieces()) {
    if (!floors.admits(piece)) continue;
    scenery.facets(piece, piece.bounds, floors.traits, [&](const sight::Facet& facet) {
      if (facet.plane.normal.z < least_flatness || geometry::area(facet.points) < least_area) return true;
      for (const Vec3& point : sight::spread_over(facet.points, 5))
        if (world.space_at(point + Vec3(0, 0, 1)) == world::Space::open) points.push_back(point + Vec3(0, 0, 1));
      return true;
    });
  }
  return points;
}

/// Those in the clear, or in an area that has none, those by a wall too.
std::map<std::optional<world::AreaId>, std::vector<StandingPlace>> places_by_area(const sight::Reach& reach,
                                                                                  const world::World& world) {
  std::map<std::optional<world::AreaId>, std::vector<StandingPlace>> roomy, narrow;
  for (const sight::Place& place : reach.places()) {
    if (place.rank == 0 || !place.is_on_floor || place.headroom < sight::standing_height) continue;
    // Whole numbers make a `setviewpos` line that is exact.
    const Vec3 eye = glm::round(place.eye());
    if (world.space_at(eye) != world::Space::open) continue;
    const std::optional<world::AreaId> area = world.area_at(eye);
    (place.is_roomy ? roomy : narrow)[area].push_back({eye, area});
  }
  roomy.merge(narrow);
  return roomy;
}

/// Picks the places of one area, each as far as can be from those before it.
class Spreader {
 public:
  explicit Spreader(const std::vector<StandingPlace>& places) {
    const std::size_t stride = places.size() / most_places_an_area + 1;
    for (std::size_t i = 0; i < places.size(); i += stride) candidates_.push_back(places[i]);
    Vec3 middle(0);
    for (const StandingPlace& place : candidates_) middle += place.eye / static_cast<double>(candidates_.size());
    const auto from_middle = [&](const StandingPlace& place) { return glm::distance(place.eye, middle); };
    next_ = static_cast<std::size_t>(std::ranges::min_element(candidates_, {}, from_middle) - candidates_.begin());
    gaps_.assign(candidates_.size(), std::numeric_limits<double>::infinity());
  }

  std::vector<StandingPlace> picked;
  /// Between the next place and the nearest that has been picked.
  double gap() const { return gaps_[next_]; }

  void pick() {
    picked.push_back(candidates_[next_]);
    for (std::size_t i = 0; i < gaps_.size(); ++i)
      gaps_[i] = std::min(gaps_[i], glm::distance(candidates_[i].eye, picked.back().eye));
    next_ = static_cast<std::size_t>(std::ranges::max_element(gaps_) - gaps_.begin());
  }

 private:
  std::vector<StandingPlace> candidates_;
  std::vector<double> gaps_;
  std::size_t next_ = 0;
};

}  // namespace

Result<std::vector<StandingPlace>> standing_places(const LevelState& level, Floors floors, std::size_t count) {
  const sight::Sight* sight = level::sight_of(level);
  if (sight == nullptr) return level.fits(level::Detail::triangles).error();
  std::optional<sight::Reach> everywhere;
  if (floors == Floors::all || sight->reach().state() == sight::Reach::State::no_start)
    everywhere.emplace(sight->scenery(), sight::Gait::any, points_on_floors(sight->scenery(), level.world()));
  const sight::Reach& reach = everywhere ? *everywhere : sight->reach();
  if (reach.state() == sight::Reach::State::too_large)
    return Error{.message = std::string(sight::describe(reach.state())), .path = level.map().path()};
  const auto by_area = places_by_area(reach, level.world());

  std::vector<Spreader> areas;
  std::priority_queue<std::pair<double, std::size_t>> widest_gaps;
  for (const auto& [area, places] : by_area) {
    areas.emplace_back(places).pick();
    widest_gaps.emplace(areas.back().gap(), areas.size() - 1);
  }
  for (std::size_t picked = areas.size(); picked < count && !areas.empty() && widest_gaps.top().first >= spacing;
       ++picked) {
    const std::size_t area = widest_gaps.top().second;
    widest_gaps.pop();
    areas[area].pick();
    widest_gaps.emplace(areas[area].gap(), area);
  }
  std::vector<StandingPlace> places;
  for (const Spreader& area : areas) places.insert(places.end(), area.picked.begin(), area.picked.end());
  return places;
}

}  // namespace d3map::measure
