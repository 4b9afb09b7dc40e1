#include "world/locations.hpp"

#include <algorithm>
#include <unordered_map>

#include "game/spawn.hpp"
#include "scene/placement.hpp"
#include "world/interior.hpp"
#include "world/limits.hpp"
#include "world/portal_index.hpp"

namespace d3map::world {
namespace {

PortalMarker mark_portals(Entity entity, Role role, const BoxIndex& portals) {
  const Vec3 origin = scene::origin_of(entity);
  PortalMarker marker{entity, role};
  portals.touching(Box{origin, origin}.grown(role == Role::portal_switch ? 32 : 16), [&](std::uint32_t portal) {
    marker.portals.push_back(portal);
    return marker.portals.size() < max_neighbours;
  });
  std::sort(marker.portals.begin(), marker.portals.end());
  return marker;
}

/// The game sends a point on a plane to the back, unlike dmap.
std::optional<AreaId> area_in_game(const World& world, const Vec3& point) {
  const Tree& tree = world.interior().tree;
  const Label label = tree.nodes[tree.leaf_at(point, Tie::back)].label;
  return label >= 0 ? std::optional(static_cast<AreaId>(label)) : std::nullopt;
}

class Spreader {
 public:
  Spreader(const World& world, Locations& locations)
      : world_(world), locations_(locations), passages_(world.area_count()), ways_(world.area_count()) {
    std::vector<bool> separated(world.portals().size());
    for (const PortalMarker& marker : locations.markers)
      if (marker.role == Role::location_separator || marker.role == Role::vacuum_separator)
        for (const std::uint32_t portal : marker.portals) separated[portal] = true;
    for (std::uint32_t portal = 0; portal < separated.size(); ++portal) {
      if (separated[portal]) continue;
      passages_[world.portals()[portal].front].push_back(portal);
      passages_[world.portals()[portal].back].push_back(portal);
    }
    locations.of_areas.resize(world.area_count());
  }

  void place(Entity location) {
    const Vec3 origin = scene::origin_of(location);
    const std::optional<AreaId> area = area_in_game(world_, origin);
    if (area && !world_.area_at(origin)) locations_.in_solid_to_dmap.push_back(location);
    if (!area) {
      locations_.in_no_area.push_back(location);
    } else if (const std::optional<Entity> earlier = locations_.of_areas[*area]) {
      locations_.overlaps.push_back({location, *earlier, ways_[*area].portal_count, ways_[*area].last_portal});
    } else {
      spread(location, *area);
    }
  }

 private:
  /// From the location's own area.
  struct Way {
    std::size_t portal_count = 0;
    std::optional<std::uint32_t> last_portal;
  };

  void spread(Entity location, AreaId start) {
    locations_.of_areas[start] = location;
    std::vector<AreaId> queue{start};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const AreaId area = queue[next];
      for (const std::uint32_t number : passages_[area]) {
        const Portal& portal = world_.portals()[number];
        const AreaId other = portal.front == area ? portal.back : portal.front;
        if (locations_.of_areas[other]) continue;
        locations_.of_areas[other] = location;
        ways_[other] = {ways_[area].portal_count + 1, number};
        queue.push_back(other);
      }
    }
  }

  const World& world_;
  Locations& locations_;
  /// By area: its portals that have no separator.
  std::vector<std::vector<std::uint32_t>> passages_;
  std::vector<Way> ways_;
};

}  // namespace

Locations find_locations(const World& world) {
  Locations locations;
  if (!world.sealed()) return locations;
  const BoxIndex portals = index_portals(world);
  std::vector<Entity> entities;
  constexpr std::array roles{std::pair("idLocationSeparatorEntity", Role::location_separator),
                             std::pair("idVacuumSeparatorEntity", Role::vacuum_separator),
                             std::pair("idPortalEntity", Role::portal_settings),
                             std::pair("idFuncPortal", Role::portal_switch)};
  const game::Classes classes(&world.game());
  for (const Entity entity : world.map().entities()) {
    const std::string_view engine_class = classes.facts(entity.classname()).likely_class;
    if (engine_class == "idLocationEntity") entities.push_back(entity);
    // A `func_portal` with a shape reaches further than its origin tells.
    for (const auto& [name, role] : roles)
      if (engine_class == name && !(role == Role::portal_switch && entity.find("model")))
        locations.markers.push_back(mark_portals(entity, role, portals));
  }
  Spreader spreader(world, locations);
  for (const Entity entity : entities) spreader.place(entity);
  return locations;
}

std::string_view location_name(Entity location) {
  const std::string_view given = location.value("location");
  return given.empty() ? location.name() : given;
}

}  // namespace d3map::world
