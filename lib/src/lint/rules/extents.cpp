#include <algorithm>

#include "base/profile_facts.hpp"
#include "geometry/shapes.hpp"
#include "lint/primitives.hpp"
#include "lint/rules/support.hpp"
#include "scene/placement.hpp"

namespace d3map::lint {
namespace {

bool is_beyond_world(const Box& box) {
  const Box world{Vec3(-geometry::world_limit), Vec3(geometry::world_limit)};
  return !box.empty() && !(world.contains(box.min) && world.contains(box.max));
}

void check_world_bounds(const LevelState& level, Findings& out) {
  const bool limit_confirmed = facts::limits_known(level.profile());
  const auto report = [&](Draft& finding) {
    if (!limit_confirmed) finding.severity = Severity::warning;
  };
  const auto check_primitive = [&](Primitive primitive, const Box& local) {
    const Vec3 origin = scene::record(primitive).file_origin;
    if (is_beyond_world(local) || is_beyond_world({local.min + origin, local.max + origin}))
      report(out.add(primitive, fmt::format("this {} reaches beyond 131072 units", to_string(primitive.kind()))));
  };
  const Primitives& primitives = level.shared<Primitives>();
  for (const Brush brush : primitives.brushes) check_primitive(brush, level.shapes().shape(brush).bounds);
  for (const Primitives::Surface& surface : primitives.surfaces) check_primitive(surface.primitive, surface.bounds);
  for (const Entity entity : level.map().entities())
    if (const Vec3 origin = scene::origin_of(entity); entity.child_count() == 0 && is_beyond_world({origin, origin}))
      report(out.add(entity, "origin", "this entity lies beyond 131072 units"));
}

void check_patch_degenerate(const LevelState& level, Findings& out) {
  for (const Primitives::Surface& surface : level.shared<Primitives>().surfaces)
    if (!surface.has_area) out.add(surface.primitive, "this patch has no area").fix = remove_fix(surface.primitive);
}

void check_patch_size(const LevelState& level, Findings& out) {
  for (const Primitives::Surface& surface : level.shared<Primitives>().surfaces) {
    const std::optional<Patch> patch = surface.primitive.as<Patch>();
    if (!patch) continue;
    if (patch->width() % 2 == 0 || patch->height() % 2 == 0)
      out.add(*patch, fmt::format("this patch has {} by {} control points, and both numbers must be odd",
                                  patch->width(), patch->height()));
    if (const auto subdivisions = patch->subdivisions(); subdivisions && std::ranges::min(*subdivisions) == 0)
      out.add(*patch, "this patch has 0 subdivisions").cause = "subdivisions";
  }
}

}  // namespace

Rules extent_rules() {
  return {
      {.id = "patch-degenerate",
       .summary = "A patch without area",
       .why =
           "It cannot be seen or selected, and the AAS compiler warns about it. Collapsed rows, as in cones and caps, "
           "are fine.",
       .remedy = "Delete the patch.",
       .fix = FixKind::unsafe,
       .fix_summary = "Deletes the patch.",
       .check = check_patch_degenerate},
      {.id = "patch-size-invalid",
       .summary = "A patch of an even size, or with 0 subdivisions",
       .why = "The last row or column of an even size belongs to no curve, and the engine divides by the number of "
              "subdivisions.",
       .remedy = "Rebuild the patch in the editor.",
       .check = check_patch_size},
      {.id = "outside-world-bounds",
       .severity = Severity::error,
       .summary = "Something beyond 131,072 units on an axis",
       .why = "dmap silently drops such a brush, and fails with \"node with unbounded volume\" near the edge. For a "
              "tighter limit, set the budget `world-size`.",
       .remedy = "Move it inwards, or delete it.",
       .needs = {.shapes = true},
       .check = check_world_bounds},
  };
}

}  // namespace d3map::lint
