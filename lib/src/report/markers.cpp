#include "report/markers.hpp"

#include "scene/placement.hpp"
#include "spatial/scene_state.hpp"

namespace d3map::report {

std::vector<Marker> find_markers(const Map& map, const Scene& scene) {
  std::vector<Marker> markers;

  for (const Entity entity : map.entities()) {
    if (scene::is_worldspawn(entity) || scene::is_merged_into_world(entity)) continue;
    const Box bounds = entity.child_count() > 0 ? scene.bounds(entity) : Box();
    if (bounds.empty() && !entity.find("origin")) continue;

    markers.push_back({entity, spatial::Access::state(scene).spawn(entity).kind(),
                       bounds.empty() ? scene::origin_of(entity) : bounds.center()});
  }
  return markers;
}

}  // namespace d3map::report
