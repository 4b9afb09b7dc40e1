#include <fmt/format.h>

#include <algorithm>

#include "base/escape.hpp"

#include "lint/rules/shared_world.hpp"
#include "scene/placement.hpp"
#include "world/interior.hpp"

namespace d3map::lint {
namespace {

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
