#include "measure/survey.hpp"

#include <algorithm>
#include <span>

#include "base/parallel.hpp"

namespace d3map::measure {

std::vector<const CostedView*> Survey::worst(Measure measure, std::size_t count) const {
  const auto badness = [&](const CostedView& view) {
    return std::tuple(view.cost[measure], view.cost.batches, view.cost.triangles);
  };
  std::vector<const CostedView*> ranked;
  for (std::size_t first = 0; first < views.size(); first += directions)
    ranked.push_back(&*std::ranges::max_element(std::span(views).subspan(first, directions), {}, badness));
  std::ranges::stable_sort(ranked, std::greater(), [&](const CostedView* view) { return badness(*view); });
  ranked.resize(std::min(count, ranked.size()));
  return ranked;
}

Result<Survey> survey(const LevelState& level, const ViewCoster& coster, const Camera& lens, std::size_t views,
                      Floors floors) {
  const world::World& world = coster.lighting().portals()->world;
  Survey result{.directions = views >= 8 * std::max<std::size_t>(world.area_count(), 1) ? 8U : 4U};
  const Result<std::vector<StandingPlace>> found = standing_places(level, floors, views / result.directions);
  if (!found) return found.error();
  const std::vector<StandingPlace>& places = *found;
  result.views.resize(places.size() * result.directions);
  base::parallel_for(places.size(), [&](std::size_t place) {
    Camera camera = lens;
    // As its setviewpos line has it, so that a look from there gives the same figures.
    camera.position = glm::round(places[place].eye * 10.0) / 10.0;
    for (std::size_t turn = 0; turn < result.directions; ++turn) {
      camera.set_angles({.yaw = 360 * static_cast<double>(turn) / static_cast<double>(result.directions)});
      result.views[place * result.directions + turn] = coster.look(camera);
    }
  });
  if (const Status whole = coster.lighting().status(); !whole) return whole.error();

  result.areas.resize(world.area_count());
  for (const CostedView& view : result.views) {
    if (!view.area) continue;
    std::optional<ViewCost>& most = result.areas[*view.area];
    most = most.value_or(view.cost);
    most->raise_to(view.cost);
  }
  return result;
}

}  // namespace d3map::measure
