#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <set>

#include "assets/game.hpp"
#include "base/escape.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "lint/highlights.hpp"
#include "lint/rules/shared_world.hpp"
#include "scene/numbering.hpp"
#include "scene/placement.hpp"
#include "world/gap_surroundings.hpp"
#include "world/interior.hpp"

namespace d3map::lint {
namespace {

/// Without a worldspawn in first place it is an overlay, or has a worse fault than a leak.
bool has_world(const LevelState& level) {
  const std::optional<Entity> first = level.map().entity(0);
  return first && (scene::is_worldspawn(*first) || level.spawn(*first).is_a("idWorldspawn"));
}

std::string size_of(const world::Gap& gap) {
  const Vec3 size = gap.bounds.size();
  std::array lengths{size.x, size.y, size.z};
  std::ranges::sort(lengths);
  const auto round = [](double length) { return base::rounded(length, length < 10 ? 2 : 0); };
  const bool flat = lengths[0] < 0.01;
  return flat ? fmt::format("of {} by {} units", round(lengths[2]), round(lengths[1]))
              : fmt::format("within {} by {} by {} units", round(size.x), round(size.y), round(size.z));
}

/// The axis that it faces, if it is flat.
std::optional<int> flat_axis(const world::Gap& gap) {
  for (const int axis : {2, 0, 1})
    if (gap.bounds.size()[axis] < 0.01) return axis;
  return std::nullopt;
}

/// For an opening so wide that a whole ceiling, floor or wall must be missing, and that looks straight into the void.
std::string side_text(const world::Gap& gap, const world::World& world) {
  constexpr double least_width = 96;
  const std::optional<int> axis = flat_axis(gap);
  if (!axis || std::min(gap.bounds.size()[(*axis + 1) % 3], gap.bounds.size()[(*axis + 2) % 3]) < least_width)
    return {};
  const world::Tree& tree = world.interior().tree;
  const auto leads_out = [&](double sign) {
    Vec3 way(0);
    way[*axis] = sign;
    return tree.is_clear(gap.position, gap.position + glm::length(tree.box.size()) * way);
  };
  const bool forward = leads_out(1);
  if (forward == leads_out(-1)) return {};
  if (*axis == 2) return forward ? ", where it is open above" : ", where it is open below";
  return fmt::format(", where it is open towards {}{}", forward ? '+' : '-', *axis == 0 ? 'X' : 'Y');
}

/// What is not solid of a flat gap's rectangle, or else the sides of its box.
void highlight_opening(Finding& finding, const world::Gap& gap, const world::World& world) {
  constexpr std::size_t most_parts = 32;
  const std::optional<int> flat = flat_axis(gap);
  for (const int axis : {0, 1, 2}) {
    if (flat && axis != *flat) continue;
    Vec3 normal(0), across(0), along(0);
    normal[axis] = 1;
    across[(axis + 1) % 3] = gap.bounds.size()[(axis + 1) % 3];
    along[(axis + 2) % 3] = gap.bounds.size()[(axis + 2) % 3];
    const auto side_at = [&](const Vec3& corner) -> geometry::Polygon {
      return {corner, corner + along, corner + along + across, corner + across};
    };
    const geometry::Polygon side = side_at(gap.bounds.min);
    std::vector<geometry::Polygon> parts;
    if (flat) {
      double area = 0;
      for (const geometry::Polygon& front : world.parts_before(side, normal, world::Space::outside))
        for (geometry::Polygon& part : world.parts_before(front, -normal, world::Space::outside))
          area += geometry::area(parts.emplace_back(std::move(part)));
      if (parts.empty() || parts.size() > most_parts || area > 0.99 * geometry::area(side)) parts = {side};
    } else {
      parts = {side, side_at(gap.bounds.max - across - along)};
    }
    for (geometry::Polygon& part : parts) finding.highlights.push_back({HighlightRole::fault, std::move(part)});
  }
}

std::string rim_text(std::span<const Brush> rim) {
  constexpr std::size_t most = 4;
  std::vector<Brush> named(rim.begin(), rim.begin() + static_cast<std::ptrdiff_t>(std::min(rim.size(), most)));
  if (named.empty()) return {};
  std::ranges::sort(named, {}, [](Brush brush) { return brush.id(); });
  const bool all_in_world = std::ranges::all_of(named, [](Brush brush) { return brush.entity().index() == 0; });
  std::string text = !all_in_world      ? ", beside "
                     : named.size() > 1 ? ", between world brushes "
                                        : ", beside world brush ";
  for (std::size_t i = 0; i < named.size(); ++i) {
    if (i > 0) text += i + 1 < rim.size() ? ", " : " and ";
    text += all_in_world ? std::to_string(named[i].index()) : describe(named[i]);
  }
  return rim.size() > most ? text + fmt::format(" and {} more", rim.size() - most) : text;
}

/// Why it does not seal, and what to do.
std::pair<std::string, std::string> excuse_of(Node cover, const world::World& world) {
  const std::string behind = "Put a world brush, such as one of caulk, behind it.";
  const std::optional<Brush> brush = cover.as<Brush>();
  if (!brush)
    return {fmt::format("a {} never seals", cover.kind() == NodeKind::entity ? "model" : to_string(cover.kind())),
            behind};
  if (!world::is_part_of_world(brush->entity()))
    return {"only brushes of the worldspawn seal",
            "Move the brush into the worldspawn, or put one of caulk behind it."};
  if (world.interior().materials.is_visportal(*brush)) return {"a visportal does not seal", behind};
  const std::size_t face = world.interior().materials.leaky_face(*brush).value();
  const std::string_view name = brush->face(face).material();
  const assets::MaterialSource source = world.game().material(name).source;
  const bool undeclared = source == assets::MaterialSource::missing || source == assets::MaterialSource::implicit;
  return {fmt::format("its material {} is not {}", base::in_quotes(name),
                      undeclared ? "declared, and so not opaque" : "opaque"),
          "Give every face of the brush an opaque material, or put a brush of caulk behind it."};
}

struct Diagnosis {
  Node subject;
  std::string message;
  std::string remedy;
  std::vector<Brush> rim;
};

Diagnosis diagnose(const LevelState& level, const world::Leak& leak, const world::Gap& gap) {
  const world::World& world = level.world();
  if (leak.grid_fault)
    return {leak.entity, "the map leaks without a gap: " + describe(*leak.grid_fault), std::string(grid_fault_remedy)};
  if (const std::optional<Brush> wall = world::sealing_brush_at(world.interior().hull, gap.widest))
    return {*wall,
            fmt::format("the map leaks at {}, where there is no gap: dmap's rounding loses a sliver of this brush",
                        at_position(gap.position)),
            "Move the brushes that meet there by a unit, or snap them to the grid."};
  const world::GapSurroundings around = world::surroundings_of(gap, world, level.scene());
  const std::string message = fmt::format("the map leaks through a gap {} at {}{}{}", size_of(gap),
                                          at_position(gap.position), side_text(gap, world), rim_text(around.rim));
  if (!around.cover)
    return {around.rim.empty() ? Node(leak.entity) : Node(around.rim.front()), message,
            "Close the gap with an opaque world brush. --pointfile DIR writes the way out for the editor.", around.rim};
  const auto [excuse, remedy] = excuse_of(*around.cover, world);
  return {*around.cover, fmt::format("{}; {} covers it, but {}", message, describe(*around.cover), excuse), remedy,
          around.rim};
}

Draft& add_hole(const LevelState& level, const world::Leak& leak, const world::Gap& gap, Findings& out) {
  const Diagnosis hole = diagnose(level, leak, gap);
  Draft& finding =
      out.add(hole.subject, fmt::format("{}; the nearest entity inside is {}", hole.message, describe(leak.entity)));
  const Vec3 position = leak.grid_fault ? leak.grid_fault->position : gap.position;
  finding.position = position;
  finding.remedy = hole.remedy;
  if (!leak.grid_fault) highlight_opening(finding, gap, level.world());
  constexpr std::size_t most_rim_brushes = 12;
  for (const Brush brush : std::span(hole.rim).first(std::min(hole.rim.size(), most_rim_brushes)))
    if (Node(brush) != hole.subject) highlight(finding, HighlightRole::other, brush, level);
  finding.cause = at_position(glm::round(position));
  return finding;
}

/// "the origin of this "light", (0 0 64),"
std::string origin_text(Entity entity) {
  return fmt::format("the origin of this {}, {},", base::in_quotes(entity.classname()),
                     at_position(scene::origin_of(entity)));
}

Draft& add_stray(const world::Leak& leak, bool is_tie, Findings& out) {
  Draft& finding = out.add(leak.entity, "origin",
                           fmt::format("{} is {}in the void, so the map leaks", origin_text(leak.entity),
                                       is_tie ? "exactly on the outer face of a wall and counts as " : ""));
  finding.remedy =
      leak.entity.child_count() > 0 || leak.entity.find("model")
          ? "Move its origin into the level, or give it the key `noflood`. If it is in a room, the room lacks walls."
          : "Move the entity into the level, or delete it. If it is in a room, the room lacks walls.";
  // An open level has hundreds.
  finding.group = finding.remedy;
  return finding;
}

void check_leaks(const LevelState& level, Findings& out) {
  if (!has_world(level)) return;
  const world::World& world = level.world();
  if (world.verdict() == Verdict::too_complex) return skip_as_too_complex(out);
  if (!world.leaks().empty() && skip_for_meshes(level, out)) return;
  std::set<std::uint32_t> ties;
  for (const world::OriginTie& tie : world.origin_ties()) ties.insert(tie.entity.id());
  for (const world::Leak& leak : world.leaks()) {
    Draft& finding =
        leak.gap ? add_hole(level, leak, *leak.gap, out) : add_stray(leak, ties.contains(leak.entity.id()), out);
    finding.trail = leak.path;
    if (world.verdict() == Verdict::leaks) continue;
    finding.severity = Severity::warning;
    finding.message +=
        fmt::format(", unless its undeclared material {} is fog", base::in_quotes(leak.entity.value("texture")));
  }
  if (world.sealed() && world.assumed_materials() > 0)
    out.skip_in_part("undeclared materials were taken for opaque, so a leak through one would be missed");
}

void check_entity_inside(const LevelState& level, Findings& out) {
  if (!has_world(level) || level.world().verdict() != Verdict::no_entity_inside) return;
  out.add(*level.map().entity(0), "no entity is in open space, so dmap cannot tell the inside from the void");
}

void check_origin_on_hull(const LevelState& level, Findings& out) {
  if (!has_world(level)) return;
  for (const world::OriginTie& tie : level.world().origin_ties()) {
    if (tie.in_void) continue;
    Draft& finding = out.add(tie.entity, "origin",
                             fmt::format("{} is exactly between a wall and the void, so {}", origin_text(tie.entity),
                                         tie.slanted ? "dmap's rounding decides whether the map leaks"
                                                     : "the map may leak once it is turned"));
    if (tie.slanted) finding.severity = Severity::warning;
  }
}

bool must_be_in_the_open(const Spawn& spawn) {
  if (spawn.is_a("idPlayerStart") || spawn.is_a("idAI") || spawn.is_a("idLocationEntity")) return true;
  return spawn.engine_class.empty() && !spawn.entity.find("model") &&
         (base::starts_ignoring_case(spawn.classname, "atdm:ai_") ||
          base::starts_ignoring_case(spawn.classname, "monster_"));
}

void check_entity_in_solid(const LevelState& level, Findings& out) {
  if (!has_world(level)) return;
  const world::World& world = level.world();
  for (const Spawn& spawn : level.spawns()) {
    if (!must_be_in_the_open(spawn) || !spawn.entity.find("origin")) continue;
    const Vec3 origin = scene::origin_of(spawn.entity);
    // Feet that are a rounding error below the floor do no harm.
    if (world.space_at(origin) != world::Space::solid ||
        world.space_at(origin + Vec3(0, 0, 0.25)) != world::Space::solid)
      continue;
    const bool on_face = world.space_at(origin, world::Tie::back) == world::Space::open;
    out.add(spawn.entity, "origin",
            fmt::format("{} is {}inside a world brush", origin_text(spawn.entity),
                        on_face ? "exactly on a face, and to dmap " : ""));
  }
}

}  // namespace

Rules leak_rules() {
  return {
      {.id = "leak",
       .severity = Severity::error,
       .summary = "An entity can reach the void",
       .why = "dmap stops, and the game goes on using the last compile. Only brushes of the worldspawn whose faces are "
              "all opaque seal. The finding is either a gap in the hull or an entity whose origin is in the void. "
              "Without the base game an undeclared material counts as opaque, and a light with one may be fog, which "
              "cannot leak: that is a warning.",
       .remedy = "Close the gap, or move the entity into the level.",
       .needs = flood_needs,
       .check = check_leaks},
      {.id = "no-entity-inside",
       .severity = Severity::error,
       .summary = "No entity is in open space",
       .why = "dmap finds the inside of a map by flooding from the entities' origins. If there is none, or all are in "
              "solid, it reports a leak and writes no pointfile.",
       .remedy = "Put an `info_player_start` in the level, clear of the walls.",
       .needs = flood_needs,
       .check = check_entity_inside},
      {.id = "origin-on-hull",
       .severity = Severity::info,
       .summary = "An origin is exactly between a wall and the void",
       .why = "dmap puts a point on a plane on the positive side, which here is the wall. In a turned or mirrored copy "
              "it can be the void, and the map leaks. On a slanted wall rounding chooses the side, so dmap may find a "
              "leak today: that is a warning.",
       .remedy = "Move the origin into the level or the wall, or give the entity the key `noflood`.",
       .needs = flood_needs,
       .check = check_origin_on_hull},
      {.id = "entity-in-solid",
       .severity = Severity::info,
       .summary = "A player start, an AI or a location is inside a sealing brush",
       .why = "The player or the AI may be stuck, and the location names no area. Lights, models and brush entities "
              "often have their origin in a wall, and are not flagged.",
       .remedy = "Move the entity into open space.",
       .needs = flood_needs,
       .check = check_entity_in_solid},
  };
}

}  // namespace d3map::lint
