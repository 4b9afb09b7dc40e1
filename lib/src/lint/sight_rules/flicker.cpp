#include <algorithm>

#include "base/text.hpp"
#include "level/sight_of.hpp"
#include "lint/sight_rules/observations.hpp"
#include "scene/placement.hpp"
#include "sight/mesh_fights.hpp"
#include "world/z_fighting.hpp"

namespace d3map::lint {
namespace {

using Overlap = sight::MeshFight::Overlap;

std::vector<world::Presence> presences(const LevelState& level) {
  std::vector<world::Presence> all;
  for (const Spawn& spawn : level.spawns()) {
    const sight::Roles role = spawn.entity.child_count() > 0 ? sight::role_of(spawn) : 0;
    const bool shows_its_brushes =
        role == sight::role::world || (role != 0 && base::same_ignoring_case(spawn.value("model"), spawn.name));
    const bool stays = role == sight::role::world || (spawn.inherits("func_static") && spawn.value("bind").empty());
    all.push_back(shows_its_brushes ? world::Presence{sight::modes_of(spawn), stays} : world::Presence());
  }
  return all;
}

/// How two surfaces that share a plane look to the player.
struct Flicker {
  const Overlap* overlap;
  Vec3 point;
  std::optional<sight::Sighting> sighting;
  /// A model that is not to be had stands right there, and may well cover it.
  bool may_be_covered = false;
  double prominence = 0;
};

/// The overlaps come with the largest first.
Flicker look_for(std::span<const Overlap> overlaps, double area, const sight::Sight& sight) {
  constexpr std::size_t most_overlaps = 6, most_points = 10;
  constexpr double covering_share = 0.5;
  // Further away, it is less than eight pixels across.
  const double farthest = std::clamp(128 * std::sqrt(area), 384.0, sight::limits::view_distance);
  Flicker flicker{overlaps.data(), geometry::center(overlaps[0].polygon)};
  const std::size_t count = std::min(overlaps.size(), most_overlaps);
  for (const Overlap& overlap : overlaps.first(count)) {
    for (const Vec3& point : sight::spread_over(overlap.polygon, std::max<std::size_t>(1, most_points / count))) {
      if (sight.scenery().brush_around(point + 0.1 * overlap.normal, 0.01,
                                       {sight::trait::opaque, sight::role::lasting}))
        continue;
      const bool may_be_covered = sight.scenery().unknown_near({point, point}, covering_share) != nullptr;
      if (may_be_covered && flicker.sighting) continue;
      const auto sighting = sight.look_at(
          {.point = point, .normal = overlap.normal, .farthest = farthest, .best_distance = showing_distance});
      if (!sighting) continue;
      flicker = {&overlap, point, sighting, may_be_covered, may_be_covered ? 0 : sighting->prominence(area)};
      if (!may_be_covered) return flicker;
    }
  }
  return flicker;
}

/// Without `sight` the fault counts as seen.
Observation observe(Node node, std::span<const Overlap> overlaps, const std::string& versus,
                    const sight::Sight* sight) {
  double area = 0;
  for (const Overlap& overlap : overlaps) area += overlap.area;
  const Flicker flicker = sight != nullptr ? look_for(overlaps, area, *sight)
                                           : Flicker{overlaps.data(), geometry::center(overlaps[0].polygon)};
  const Vec3 position = geometry::center(overlaps[0].polygon);
  const std::string_view excuse = sight != nullptr && !flicker.sighting ? ", where no player sees them"
                                  : flicker.may_be_covered              ? ", unless an unknown model covers them"
                                                                        : "";
  return {.node = node,
          .message = fmt::format("faces flicker over {:.0f} square units at {}{}: {}", area, at_position(position),
                                 excuse, versus),
          // A mission has dozens, which would bury its other findings if each were shown in full.
          .cause = "overlap",
          .position = position,
          .eye = flicker.sighting ? std::optional(flicker.sighting->eye) : std::nullopt,
          .target = flicker.point,
          .prominence = flicker.prominence,
          .highlights = {{HighlightRole::fault, flicker.overlap->polygon}},
          .severity = excuse.empty() ? Severity::warning : Severity::info};
}

std::string versus(std::string_view material, std::string_view rival_material, bool are_same, Node rival) {
  const std::string ours = base::in_quotes(material);
  return are_same ? fmt::format("{} is aligned differently on {}", ours, describe(rival))
                  : fmt::format("{} meets {} on {}", ours, base::in_quotes(rival_material), describe(rival));
}

void keep_plainer(std::optional<Observation>& best, Observation other) {
  if (!best || other.prominence > best->prominence) best = std::move(other);
}

Judgement judge_brush(std::span<const world::Fight> fights, const sight::Sight* sight) {
  Judgement judgement;
  for (const world::Fight& fight : fights) {
    std::vector<Overlap> overlaps;
    overlaps.reserve(fight.parts.size());
    for (const geometry::Polygon& part : fight.parts) overlaps.push_back({part, fight.normal, geometry::area(part)});
    std::ranges::stable_sort(overlaps, std::greater(), &Overlap::area);
    Observation fault =
        observe(fight.face.brush(), overlaps,
                versus(fight.face.material(), fight.rival.material(), fight.same_material, fight.rival.brush()), sight);
    fault.face = fight.face;
    fault.other_face = fight.rival;
    keep_plainer(judgement.fault, std::move(fault));
    if (judgement.fault->severity == Severity::warning) break;
  }
  return judgement;
}

Judgement judge_mesh(const sight::Piece& piece, const LevelState& level, const sight::Sight& sight) {
  constexpr std::size_t most_rivals = 8;
  Judgement judgement;
  std::vector<sight::MeshFight> fights = sight::fights_of(sight.scenery(), piece);
  fights.resize(std::min(fights.size(), most_rivals));
  for (sight::MeshFight& fight : fights) {
    std::erase_if(fight.overlaps, [&](const Overlap& overlap) {
      const Vec3 before = geometry::center(overlap.polygon) + 0.1 * overlap.normal;
      return level.world().space_at(before) < (level.is_fragment() ? world::Space::outside : world::Space::open) ||
             sight.scenery().brush_around(before, 0.01, {sight::trait::opaque, sight::role::lasting}) != nullptr;
    });
    if (fight.overlaps.empty()) continue;
    const std::string_view material = fight.material->name, rival_material = fight.rival_material->name;
    keep_plainer(judgement.fault,
                 observe(piece.node, fight.overlaps,
                         versus(material, rival_material, material == rival_material, fight.rival->node),
                         sight.is_known() && !level.is_fragment() ? &sight : nullptr));
  }
  return judgement;
}

void check_z_fighting(const LevelState& level, Findings& out) {
  const world::World& world = level.world();
  if (world.verdict() == Verdict::too_complex) return skip_as_too_complex(out);
  const world::DrawnFaces faces(level.shapes(), level.game(), presences(level));
  const std::vector<world::Fight> fights =
      world::find_fights(world, faces, level.is_fragment() ? world::Space::outside : world::Space::open);
  std::vector<std::span<const world::Fight>> by_brush;
  for (auto first = fights.begin(); first != fights.end(); first += std::ssize(by_brush.back())) {
    const auto is_of_another = [&](const world::Fight& fight) { return fight.face.brush() != first->face.brush(); };
    by_brush.emplace_back(first, std::find_if(first, fights.end(), is_of_another));
  }

  const sight::Sight* sight = level::sight_of(level);
  const sight::Sight* viewer = sight != nullptr && sight->is_known() && !level.is_fragment() ? sight : nullptr;
  const bool has_meshes = sight != nullptr && sight->reach().state() != sight::Reach::State::too_large;
  const std::span<const sight::Piece> pieces = has_meshes ? sight->scenery().pieces() : std::span<sight::Piece>();
  const auto judge = [&](std::size_t i) {
    if (i < by_brush.size()) return judge_brush(by_brush[i], viewer);
    const sight::Piece& piece = pieces[i - by_brush.size()];
    return piece.mesh != nullptr ? judge_mesh(piece, level, *sight) : Judgement();
  };
  report_judgements(by_brush.size() + pieces.size(), judge, "entities",
                    sight != nullptr ? sight->scenery().unknowns().size() : 0, level, out);
  if (!has_meshes) out.skip_in_part("the map is too large to compare its patches and models");
}

}  // namespace

Rules flicker_rules() {
  return {
      {.id = "z-fighting",
       .summary = "Two surfaces are drawn in the same place and look different",
       .why = "The renderer shows now one and now the other as the view moves. Brush faces, patches and models are "
              "flagged if they face the same way on one plane, overlap by at least 4 square units, and differ in "
              "material or alignment. It is a warning if a player can see the overlap, or if the file is a prefab. It "
              "is `info` if he cannot, or if a model whose shape is not known stands right there. Not flagged: decals, "
              "and what is buried in brushes or faces the void.",
       .remedy = "Trim or move one of the two, or give the face that should not show `textures/common/caulk`.",
       .needs = {.sound_syntax = true, .world = true, .sight = true},
       .check = check_z_fighting},
  };
}

}  // namespace d3map::lint
