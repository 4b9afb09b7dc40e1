// Which location each area belongs to, as the game spreads them when a map starts.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "world/world.hpp"

namespace d3map::world {

enum class Role { location_separator, vacuum_separator, portal_settings, portal_switch };

/// An entity that acts on the portal that it touches.
struct PortalMarker {
  Entity entity;
  Role role;
  /// Into World::portals(), sorted.
  std::vector<std::uint32_t> portals;
};

/// A location in a region that an earlier one has taken.
struct LocationOverlap {
  Entity entity;
  Entity earlier;
  /// How many portals lie between them, and of those the nearest to `entity`.
  std::size_t portal_count = 0;
  std::optional<std::uint32_t> nearest_portal;
};

struct Locations {
  /// By AreaId.
  std::vector<std::optional<Entity>> of_areas;
  /// These four are in file order.
  std::vector<Entity> in_no_area;
  /// Those exactly on a face that the game counts to an area, and dmap to the brush.
  std::vector<Entity> in_solid_to_dmap;
  std::vector<LocationOverlap> overlaps;
  std::vector<PortalMarker> markers;
};

/// All is empty unless the map is sealed.
Locations find_locations(const World& world);

/// Its `location` key, or else its name.
std::string_view location_name(Entity location);

}  // namespace d3map::world
