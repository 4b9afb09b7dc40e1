#include "world/locations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/escape.hpp"
#include "base/profile_facts.hpp"
#include "lint/rules/shared_world.hpp"
#include "scene/placement.hpp"
#include "world/box_index.hpp"

namespace d3map::lint {
namespace {

using world::Role;

/// Empty, with the rule listed as skipped, unless the map is sealed.
const world::Locations& locations_of(const LevelState& level, Findings& out) {
  struct Shared {
    explicit Shared(const LevelState& of) : locations(world::find_locations(of.world())) {}
    world::Locations locations;
  };
  static const world::Locations none;
  return sealed_world(level, out) != nullptr ? level.shared<Shared>().locations : none;
}

void check_outside(const LevelState& level, Findings& out) {
  const world::Locations& locations = locations_of(level, out);
  for (const Entity entity : locations.in_no_area) {
    const Vec3 origin = scene::origin_of(entity);
    const world::Space space = level.world().space_at(origin);
    const char* where = space == world::Space::solid     ? "inside a brush"
                        : space == world::Space::outside ? "outside the level"
                                                         : "exactly on a floor or a wall";
    out.add(entity, "origin",
            fmt::format("this location is in no area: its origin {} is {}", at_position(origin), where));
  }
  if (!facts::warns_of_locations_in_solid(level.profile())) return;
  for (const Entity entity : locations.in_solid_to_dmap)
    out.add(entity, "origin",
            fmt::format("this location works, but dmap warns that it is in solid: its origin {} is exactly on a wall "
                        "or a ceiling",
                        at_position(scene::origin_of(entity))));
}

void check_location_overlap(const LevelState& level, Findings& out) {
  for (const world::LocationOverlap& overlap : locations_of(level, out).overlaps) {
    std::string how = "is in the same area";
    if (overlap.nearest_portal) {
      const world::Portal& portal = level.world().portals()[*overlap.nearest_portal];
      how = fmt::format("reaches it through {} at {}",
                        overlap.portal_count == 1
                            ? "a portal without a separator,"
                            : fmt::format("{} portals without a separator, the last", overlap.portal_count),
                        at_position(geometry::center(portal.polygon)));
    }
    out.add(overlap.entity, fmt::format("this location is ignored: {} {}", describe(overlap.earlier), how));
  }
}

void check_no_portal(const LevelState& level, Findings& out) {
  constexpr double separator_reach = 16;
  const world::Locations& locations = locations_of(level, out);
  std::vector<Box> failed;
  for (const world::Visportal& each : level.world().visportals())
    failed.push_back(each.state == world::VisportalState::working ? Box() : geometry::bounds_of(each.polygon));
  const world::BoxIndex failed_index(failed);
  for (const world::PortalMarker& marker : locations.markers) {
    if (!marker.portals.empty()) continue;
    Draft& finding =
        out.add(marker.entity, fmt::format("this {} touches no portal", base::in_quotes(marker.entity.classname())));
    const Vec3 origin = scene::origin_of(marker.entity);
    failed_index.touching(Box{origin, origin}.grown(separator_reach), [&](std::uint32_t number) {
      finding.message +=
          fmt::format(": the visportal there, {}, makes none", describe(level.world().visportals()[number].brush));
      finding.remedy = "Mend the visportal first.";
      return false;
    });
  }
}

void check_ambiguous(const LevelState& level, Findings& out) {
  const std::vector<world::PortalMarker>& markers = locations_of(level, out).markers;
  const std::span<const world::Portal> portals = level.world().portals();
  std::map<std::uint32_t, Entity> holders;
  for (const world::PortalMarker& marker : markers) {
    if (marker.portals.empty() || (marker.role != Role::location_separator && marker.role != Role::portal_settings))
      continue;
    const std::string subject = "this " + base::in_quotes(marker.entity.classname());
    const Brush first = portals[marker.portals.front()].brush, last = portals[marker.portals.back()].brush;
    if (first != last) {
      out.add(marker.entity, fmt::format("{} touches two visportals, {} and {}, and acts on only one", subject,
                                         describe(first), describe(last)));
    } else if (marker.portals.size() > 1) {
      out.add(marker.entity, fmt::format("{} acts on only one of the {} portals that its visportal, {}, makes", subject,
                                         marker.portals.size(), describe(first)))
          .remedy = "Split the visportal, so that each part lies between two areas.";
    } else if (const auto [holder, added] = holders.try_emplace(marker.portals.front(), marker.entity); !added) {
      out.add(marker.entity, fmt::format("{} touches the same portal as {}", subject, describe(holder->second)))
          .remedy = "Keep one of the two.";
    }
  }
}

}  // namespace

Rules location_rules() {
  return {
      {.id = "location-outside",
       .summary = "A location is in no area",
       .why = "The game ignores it, with one line on the console. That goes for an origin exactly on a floor too. "
              "One exactly on a ceiling works, but The Dark Mod's dmap warns of it and leaves it out of its checks.",
       .remedy = "Move it into open space, clear of the floor and the walls.",
       .needs = flood_needs,
       .check = check_outside},
      {.id = "location-overlap",
       .summary = "Two locations have no separator between them",
       .why = "A location spreads through every portal that has no `info_locationseparator`; doors do not stop it. "
              "The first in the file takes the whole region, and the other's name, sound and light are lost.",
       .remedy = "Put an `info_locationseparator` on each portal between them, or delete one.",
       .needs = flood_needs,
       .check = check_location_overlap},
      {.id = "separator-no-portal",
       .summary = "A separator touches no portal",
       .why =
           "An `info_locationseparator`, `info_portalsettings` or `info_vacuumseparator` acts on the portal whose "
           "bounding box is within 16 units of its origin, and a `func_portal` within 32. Without one it does nothing.",
       .remedy = "Move it onto the portal face of a visportal, or delete it.",
       .needs = flood_needs,
       .check = check_no_portal},
      {.id = "separator-ambiguous",
       .summary = "A separator touches two portals, or two touch one",
       .why = "The game gives it the first portal that it finds, which may change with any compile. As in The Dark "
              "Mod's dmap, an `info_portalsettings` counts as a separator here.",
       .remedy = "Move it so that only one portal is within 16 units of its origin.",
       .needs = flood_needs,
       .check = check_ambiguous},
  };
}

}  // namespace d3map::lint
