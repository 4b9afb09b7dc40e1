#include "world/doors.hpp"

#include "spatial/scene_state.hpp"
#include "world/limits.hpp"
#include "world/portal_index.hpp"

namespace d3map::world {

std::vector<std::optional<Entity>> portal_doors(const World& world, const Scene& scene) {
  // Of a door whose model is unknown there is only the origin, which is at its hinge or its middle.
  constexpr double unknown_reach = 8;
  // The game widens every clip model's box by this much.
  constexpr double clip_margin = 1;

  const BoxIndex index = index_portals(world);
  std::vector<std::optional<Entity>> doors(world.portals().size());
  for (const Entity entity : world.map().entities()) {
    if (doors.empty() || spatial::Access::state(scene).spawn(entity).kind() != EntityKind::door) continue;
    const Box bounds = scene.bounds(entity);
    // The game takes the first portal in its own order, which is not known here. The nearest is the one meant.
    std::optional<std::pair<double, std::uint32_t>> nearest;
    std::size_t seen = 0;
    index.touching(bounds.grown(bounds.min == bounds.max ? unknown_reach : clip_margin), [&](std::uint32_t portal) {
      const std::pair rank(glm::distance(geometry::center(world.portals()[portal].polygon), bounds.center()), portal);
      if (!nearest || rank < *nearest) nearest = rank;
      return ++seen < max_neighbours;
    });
    // A latch or a peephole may be of a door's class too, but it is bound to the door that is meant.
    const auto yields = [&](const std::optional<Entity>& earlier) {
      return !earlier || (!earlier->value("bind").empty() && entity.value("bind").empty());
    };
    if (nearest && yields(doors[nearest->second])) doors[nearest->second] = entity;
  }
  return doors;
}

}  // namespace d3map::world
