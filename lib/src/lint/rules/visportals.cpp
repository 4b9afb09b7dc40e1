#include <fmt/format.h>

#include "base/escape.hpp"
#include "base/profile_facts.hpp"
#include "lint/rules/shared_world.hpp"
#include "world/interior.hpp"
#include "world/ways_around.hpp"

namespace d3map::lint {
namespace {

using world::Visportal;
using world::VisportalState;

Draft& add(const Visportal& visportal, std::string message, Findings& out) {
  Draft& finding = out.add(visportal.brush, std::move(message));
  if (visportal.polygon.empty()) return finding;
  finding.position = geometry::center(visportal.polygon);
  finding.highlights.push_back({Finding::Highlight::Role::subject, visportal.polygon});
  return finding;
}

/// An unknown tool material may be any kind of nodraw.
bool is_solid(const assets::Material& material) {
  return material.contents.has(assets::Content::solid) &&
         !(material.source == assets::MaterialSource::unknown &&
           (material.name.starts_with("textures/common/") || material.name.starts_with("textures/editor/")));
}

void check_solid_sides(const LevelState& level, Findings& out) {
  const world::Interior& interior = level.world().interior();
  for (const world::HullBrush& each : interior.hull) {
    if (!each.is_visportal) continue;
    const std::span<const geometry::MaterialId> ids = level.shapes().materials(each.brush);
    for (std::size_t face = 0; face < ids.size(); ++face) {
      if (each.shape->sides[face].vertex_count == 0 || !is_solid(interior.materials[ids[face]])) continue;
      out.add(each.brush.face(face), fmt::format("this visportal has a face of the solid material {}, {}",
                                                 base::in_quotes(each.brush.face(face).material()),
                                                 each.seals ? "so it seals like a wall and makes no portal"
                                                            : "which is in the way of whatever passes"));
      break;
    }
  }
}

void check_multiple_sides(const LevelState& level, Findings& out) {
  const world::World* world = sealed_world(level, out);
  if (world == nullptr) return;
  for (const Visportal& each : world->visportals())
    if (each.open_sides > 1)
      add(each,
          fmt::format("{} faces of this brush are visportals in open space, and dmap keeps only one", each.open_sides),
          out);
}

std::string why_dropped(const world::WayAround& way) {
  if (way.loop.empty()) return "the same area is on both sides";
  if (way.grid_fault) return describe(*way.grid_fault);
  if (way.by_rounding)
    return "it fits, but dmap's rounding loses a sliver at its edge, near " + at_position(way.crossing);
  if (way.at_edge) return "there is a gap at its edge, near " + at_position(way.crossing);
  if (way.past) return fmt::format("the way around it slips past the edge of another, {}", describe(*way.past));
  return "there is a way around it, through " + at_position(way.crossing);
}

void add_partly_dropped(const Visportal& visportal, const world::WayAround& way, Findings& out) {
  Draft& finding = add(visportal,
                       fmt::format("this visportal works, but dmap warns that it is dropped: the part of it at {} has "
                                   "the same area on both sides",
                                   at_position(way.start)),
                       out);
  finding.position = way.start;
  finding.trail = way.loop;
  finding.remedy = "Trim it to the opening that it closes, or close the way around that part.";
}

void check_dropped(const LevelState& level, Findings& out) {
  const world::World* world = sealed_world(level, out);
  if (world == nullptr) return;
  for (const world::WayAround& way : world::ways_around(*world)) {
    const Visportal& visportal = world->visportals()[way.visportal];
    if (visportal.partly_dropped) {
      add_partly_dropped(visportal, way, out);
      continue;
    }
    Draft& finding = add(visportal, "this visportal is dropped: " + why_dropped(way), out);
    finding.trail = way.loop;
    if (way.grid_fault) finding.remedy = grid_fault_remedy;
    if (way.at_edge)
      finding.remedy = "Make its edges meet opaque world brushes. Patches, models and entities close no gap.";
    if (way.by_rounding)
      finding.remedy =
          "Move it two units forward or back. If that does not help, move the brushes around it by a unit.";
    if (way.past) finding.remedy = "Mend the other visportal first.";
  }
}

void check_useless(const LevelState& level, Findings& out) {
  const world::World* world = sealed_world(level, out);
  if (world == nullptr) return;
  for (const Visportal& each : world->visportals()) {
    if (each.state != VisportalState::useless || !world->interior().materials.leaky_face(each.brush)) continue;
    const world::Space before = world->space_before(each.polygon, each.plane.normal);
    const world::Space behind = world->space_before(each.polygon, -each.plane.normal);
    const char* why = std::max(before, behind) == world::Space::solid ? "it is buried in solid"
                      : std::max(before, behind) == world::Space::outside
                          ? "it is in the void, or in a closed room without an entity"
                      : before != behind ? "its portal face lies flat against a wall"
                                         : "no opening between open spaces lies on its portal face";
    add(each, fmt::format("this visportal does nothing: {}", why), out);
  }
}

void check_overlap(const LevelState& level, Findings& out) {
  const world::World* world = sealed_world(level, out);
  if (world == nullptr) return;
  for (const Visportal& each : world->visportals())
    if (each.overlaps)
      add(each, fmt::format("this visportal covers the same opening as {}", describe(*each.overlaps)), out);
}

void check_limit(const LevelState& level, Findings& out) {
  const world::World* world = sealed_world(level, out);
  const std::size_t limit = facts::portal_limit(level.profile());
  if (world == nullptr || world->portals().size() <= limit) return;
  out.add(world->portals()[limit].brush,
          fmt::format("the map has {} portals, and dmap has room for {}", world->portals().size(), limit));
}

}  // namespace

Rules visportal_rules() {
  return {
      {.id = "visportal-multiple-sides",
       .summary = "More than one face of a brush is a visportal in open space",
       .why = "dmap keeps whichever it meets first, which may be a thin edge. Faces buried in solid are not counted.",
       .remedy = "Keep the visportal material on one face, and give the others `textures/common/nodraw`.",
       .needs = flood_needs,
       .check = check_multiple_sides},
      {.id = "visportal-solid-sides",
       .summary = "A visportal brush has a solid face",
       .why = "A face of caulk or of a wall's material makes an obstacle in the opening, often an invisible one. In "
              "Doom 3, if the portal is the first face and all others are opaque, the brush seals and is no portal.",
       .remedy = "Give the other faces `textures/common/nodraw`.",
       .needs = flood_needs,
       .check = check_solid_sides},
      {.id = "visportal-dropped",
       .summary = "A visportal has the same area on both sides",
       .why = "A visportal works only if, with opaque world brushes and other visportals, it cuts space in two. A gap "
              "at its edge or any way around it, however long, makes dmap drop it; Doom 3's says nothing. Sight and "
              "sound then pass unhindered. The Dark Mod's dmap also warns of one that works in a doorway and pokes "
              "into another room.",
       .remedy =
           "Close the way around with a wall or another visportal. --pointfile DIR writes that way for the editor.",
       .needs = flood_needs,
       .check = check_dropped},
      {.id = "visportal-useless",
       .summary = "A visportal has open space on both sides nowhere",
       .why = "It is buried, flat against a wall, or in space that dmap fills, so it makes no portal.",
       .remedy = "Move it into the opening that it was meant for, or delete it.",
       .needs = flood_needs,
       .check = check_useless},
      {.id = "visportal-overlap",
       .summary = "Two visportals cover the same opening",
       .why = "dmap uses one of them there, and a door or a separator may act on the other. Visportals side by side "
              "on one plane are not flagged.",
       .remedy = "Delete one, or trim them so that they only meet.",
       .needs = flood_needs,
       .check = check_overlap},
      {.id = "visportal-limit",
       .severity = Severity::error,
       .summary = "The map has more portals than dmap has room for",
       .why = "Doom 3's dmap overruns a buffer beyond 1,024 portals. The Dark Mod's stops beyond 10,240.",
       .remedy = "Delete the visportals that hide the least.",
       .needs = flood_needs,
       .check = check_limit},
  };
}

}  // namespace d3map::lint
