#include "base/parallel.hpp"
#include "measure/statistics.hpp"
#include "world/areas.hpp"
#include "world/doors.hpp"

namespace d3map {

WorldReport measure::report_on_world(const LevelState& level) {
  const world::World& world = level.world();
  WorldReport report{world.verdict(), world.assumed_materials(), world.has_meshes(),
                     world::describe_areas(world, level.scene())};
  const std::vector<std::optional<Entity>> doors = world::portal_doors(world, level.scene());
  for (const world::Portal& portal : world.portals()) {
    const std::optional<Entity> door = doors[report.portals.size()];
    report.portals.push_back({portal.brush.entity().index(),
                              portal.brush.index(),
                              geometry::center(portal.polygon),
                              {portal.front, portal.back},
                              door ? std::optional(door->index()) : std::nullopt});
  }
  for (const world::Visportal& each : world.visportals())
    if (each.state != world::VisportalState::working) ++report.failed_visportals;
  return report;
}

Result<Statistics> measure_level(const Level& level, bool with_world) {
  return level::inspect<Statistics>(level, level::Detail::triangles, [&](const LevelState& state) {
    Statistics statistics;
    // Side by side, as parts of each run on one core. Measuring also gives the scene the bounds that the areas need.
    base::parallel_for(with_world ? 2 : 1, [&](std::size_t task) {
      if (with_world && task == 0) return static_cast<void>(state.world());
      statistics = measure::statistics_of(state);
    });
    if (with_world) statistics.world = measure::report_on_world(state);
    return statistics;
  });
}

Result<WorldReport> world_of(const Level& level) {
  return level::inspect<WorldReport>(level, level::Detail::triangles, measure::report_on_world);
}

}  // namespace d3map
