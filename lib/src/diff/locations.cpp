#include "diff/locations.hpp"

#include <algorithm>

#include "level/level_state.hpp"
#include "scene/placement.hpp"
#include "world/locations.hpp"

namespace d3map::diff {
namespace {

/// Keeps the search for the nearest from growing with the square of the map.
constexpr std::size_t most_locations_searched = 512;

std::optional<Entity> nearest_location(std::span<const std::pair<Entity, Vec3>> locations, const Vec3& point) {
  if (locations.empty() || locations.size() > most_locations_searched) return std::nullopt;
  return std::ranges::min(locations, {}, [&](const auto& each) { return glm::distance(each.second, point); }).first;
}

std::optional<Entity> location_around(const world::World& world, const world::Locations& locations, const Box& box) {
  if (const std::optional<world::AreaId> area = world.area_at(box.center())) return locations.of_areas[*area];
  // A wall, or a thing sunk into one.
  for (const double margin : {1.0, 64.0})
    for (const world::AreaId area : world.areas_touching(box.grown(margin)))
      if (locations.of_areas[area]) return locations.of_areas[area];
  return std::nullopt;
}

}  // namespace

std::vector<std::string> locations_of(std::span<const Change> changes, const Level& level) {
  std::vector<std::string> names(changes.size());
  const auto name_all = [&](base::FunctionRef<std::optional<Entity>(const Box&)> find) {
    for (std::size_t i = 0; i < changes.size(); ++i)
      if (const std::optional<Entity> location = changes[i].bounds.empty() ? std::nullopt : find(changes[i].bounds))
        names[i] = world::location_name(*location);
  };
  std::vector<std::pair<Entity, Vec3>> entities;
  const Status listed = level::run_checked(level, level::Detail::text, [&](const LevelState& state) {
    if (changes.empty()) return;
    for (const game::Spawn& spawn : state.spawns())
      if (spawn.seems_a("idLocationEntity")) entities.emplace_back(spawn.entity, scene::origin_of(spawn.entity));
  });
  if (!listed || entities.empty()) return names;

  bool sealed = false;
  const Status divided = level::run_checked(level, level::Detail::triangles, [&](const LevelState& state) {
    sealed = state.world().sealed();
    if (!sealed) return;
    const world::Locations locations = world::find_locations(state.world());
    name_all([&](const Box& box) { return location_around(state.world(), locations, box); });
  });
  if (!divided || !sealed) name_all([&](const Box& box) { return nearest_location(entities, box.center()); });
  return names;
}

}  // namespace d3map::diff
