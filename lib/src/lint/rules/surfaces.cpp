#include <fmt/format.h>

#include <algorithm>

#include "base/escape.hpp"
#include "base/text.hpp"
#include "lint/highlights.hpp"
#include "lint/rules/shared_world.hpp"
#include "scene/placement.hpp"
#include "world/interior.hpp"
#include "world/z_fighting.hpp"

namespace d3map::lint {
namespace {

world::Presence presence_of(const Spawn& spawn) {
  constexpr std::uint8_t every_difficulty = 0b111, always = 0xFF;
  const Entity entity = spawn.entity;
  if (entity.child_count() == 0) return {};
  const bool is_static = spawn.inherits("func_static");
  if (scene::is_worldspawn(entity) || scene::is_merged_into_world(entity) || (is_static && spawn.flag("inline")))
    return {.modes = always, .fixed = true};
  const bool shows_its_brushes = base::same_ignoring_case(spawn.value("model"), spawn.name);
  if (!shows_its_brushes || spawn.flag("hide") || spawn.is_a("idTrigger")) return {};
  return {spawn.modes == every_difficulty ? always : spawn.modes, is_static && spawn.value("bind").empty()};
}

std::vector<world::Presence> presences(const LevelState& level) {
  std::vector<world::Presence> all;
  for (const Spawn& spawn : level.spawns()) all.push_back(presence_of(spawn));
  return all;
}

void check_z_fighting(const LevelState& level, Findings& out) {
  const world::World& world = level.world();
  if (world.verdict() == Verdict::too_complex) return skip_as_too_complex(out);
  const world::Space least = level.is_fragment() ? world::Space::outside : world::Space::open;
  const world::DrawnFaces faces(level.shapes(), level.game(), presences(level));
  for (const world::Fight& fight : world::find_fights(world, faces, least)) {
    const std::string rival = describe(fight.rival.brush());
    const std::string versus = fight.same_material
                                   ? "is aligned differently on " + rival
                                   : fmt::format("meets {} on {}", base::in_quotes(fight.rival.material()), rival);
    Draft& finding =
        out.add(fight.face, fmt::format("faces flicker over {:.0f} square units at {}: {} {}", fight.area,
                                        at_position(fight.position), base::in_quotes(fight.face.material()), versus));
    finding.position = fight.position;
    highlight(finding, HighlightRole::subject, fight.face, level);
    highlight(finding, HighlightRole::other, fight.rival, level);
    finding.highlights.push_back({HighlightRole::fault, fight.overlap});
    // A mission has dozens, which would bury its other findings if each were shown in full.
    finding.cause = "overlap";
  }
}

void check_mixed_opacity(const LevelState& level, Findings& out) {
  const world::World& world = level.world();
  const world::Materials& materials = world.interior().materials;
  std::vector<Box> gaps;
  for (const world::Leak& leak : world.leaks())
    if (leak.gap) gaps.push_back(leak.gap->bounds);
  for (const Entity entity : level.map().entities()) {
    if (entity.child_count() == 0 || !world::is_part_of_world(entity)) continue;
    const Transform placement = scene::placement(entity);
    for (const Brush brush : entity.brushes()) {
      const std::optional<std::size_t> leaky = materials.leaky_face(brush);
      if (!leaky || materials.is_visportal(brush)) continue;
      const std::span<const geometry::MaterialId> ids = level.shapes().materials(brush);
      const auto opaque = std::ranges::count_if(ids, [&](geometry::MaterialId id) { return materials[id].seals(); });
      const bool see_through = std::ranges::any_of(
          ids, [&](geometry::MaterialId id) { return materials[id].drawn && !materials[id].seals(); });
      const Box bounds = placement(level.shapes().shape(brush).bounds).grown(1);
      const bool at_gap = std::ranges::any_of(gaps, [&](const Box& gap) { return gap.touches(bounds); });
      const bool meant_as_wall = !see_through && 2 * opaque > std::ssize(ids);
      if (opaque == 0 || !(meant_as_wall || at_gap)) continue;
      const Face face = brush.face(*leaky);
      out.add(face, fmt::format("this brush does not seal: {} of its {} faces {} opaque, but {} is not", opaque,
                                ids.size(), opaque == 1 ? "is" : "are", base::in_quotes(face.material())))
          .cause = face.material();
    }
  }
}

}  // namespace

Rules surface_rules() {
  return {
      {.id = "z-fighting",
       .summary = "Two brush faces are drawn in the same place and look different",
       .why = "The renderer shows now one and now the other as the view moves. Faces are flagged if they face the same "
              "way on one plane, overlap by at least 4 square units, and differ in material or alignment. Not flagged: "
              "decals, and what is buried in other brushes or faces the void. Patches and models are not looked at, "
              "and so one of them may hide a face that is flagged.",
       .remedy = "Trim one of the brushes, or give the face that should not show `textures/common/caulk`.",
       .needs = {.sound_syntax = true, .world = true},

       .check = check_z_fighting},
      {.id = "brush-mixed-opacity",
       .severity = Severity::info,
       .summary = "A world brush looks like a wall, but a face keeps it from sealing",
       .why = "A brush seals only if all its faces are opaque, so one face of nodraw or clip lets leaks through it and "
              "lets the areas on its two sides join. All engines but The Dark Mod overlook the first face. Windows, "
              "water, decals and other brushes with few opaque faces are flagged only at a leak.",
       .remedy = "Give the face `textures/common/caulk`, if the brush is meant to seal.",
       .needs = {.sound_syntax = true, .world = true},
       .check = check_mixed_opacity},
  };
}

}  // namespace d3map::lint
