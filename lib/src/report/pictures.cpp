#include "report/pictures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_set>

#include "report/frustum_corners.hpp"
#include "report/markers.hpp"
#include "scene/numbering.hpp"
#include "spatial/viewpoint.hpp"
#include "world/locations.hpp"

namespace d3map::report {
namespace {

/// That of `.kept` in page/drawing.css.
constexpr int kept_hue = 150;

/// Steps of the golden angle keep areas with near numbers apart. The page's script does the same.
int hue_of(world::AreaId area) { return static_cast<int>((40 + std::uint64_t{area} * 137) % 360); }

void add_portals(PlanDrawing& drawing, const world::World& world) {
  std::set<bool> states;
  for (const world::Visportal& portal : world.visportals()) {
    if (std::ranges::all_of(portal.polygon, [&](const Vec3& point) { return drawing.is_cut_away(point); })) continue;
    const bool works = portal.state == world::VisportalState::working;
    drawing.add_outline(portal.polygon, works ? "portal" : "failed-portal", scene::describe(portal.brush));
    states.insert(works);
  }
  if (states.contains(true)) drawing.add_key("portal", "portal");
  if (states.contains(false)) drawing.add_key("failed-portal", "failed portal");
}

void add_entities(PlanDrawing& drawing, std::span<const Marker> markers) {
  for (const EntityKind kind : {EntityKind::light, EntityKind::ai, EntityKind::player}) {
    if (std::ranges::count(markers, kind, &Marker::kind) == 0) continue;
    drawing.add_key(to_string(kind), kind == EntityKind::ai ? "AI" : to_string(kind));
    for (const Marker& marker : markers)
      if (marker.kind == kind)
        drawing.add_dot(marker.position, kind == EntityKind::light ? 3 : 5, to_string(kind), marker.entity.name());
  }
}

void add_location_names(PlanDrawing& drawing, std::span<const Marker> markers) {
  for (const Marker& marker : markers)
    if (marker.kind == EntityKind::location) drawing.add_label(marker.position, world::location_name(marker.entity));
}

void add_findings(PlanDrawing& drawing, std::span<const Finding> findings) {
  for (const Severity severity : {Severity::warning, Severity::error}) {
    if (std::ranges::count(findings, severity, &Finding::severity) == 0) continue;
    drawing.add_key(to_string(severity), to_string(severity));
    for (const Finding& finding : findings)
      if (finding.severity == severity && finding.position)
        drawing.add_dot(*finding.position, 6, to_string(severity), finding.rule + ": " + finding.message);
  }
}

}  // namespace

std::string level_svg(const LevelState& level, std::span<const Finding> findings, const PlanOptions& options) {
  const world::World& world = level.world();
  const FloorPlan plan = make_floor_plan(level);
  const std::vector<Marker> markers = find_markers(level.map(), level.scene());
  const bool leaks = world.verdict() == Verdict::leaks;
  Box frame = plan.bounds;
  if (leaks)
    for (const world::Leak& leak : world.leaks()) frame.add(geometry::bounds_of(leak.path));
  if (frame.empty())
    for (const Marker& marker : markers) frame.add(marker.position);

  PlanDrawing drawing(frame, options);
  drawing.add_plan(plan,
                   [](const Facet& facet) { return facet.area ? std::optional(hue_of(*facet.area)) : std::nullopt; });
  add_portals(drawing, world);
  add_entities(drawing, markers);
  if (leaks) {
    for (const world::Leak& leak : world.leaks()) drawing.add_line(leak.path, "leak", scene::describe(leak.entity));
    drawing.add_key("leak", "leak");
  }
  add_findings(drawing, findings);
  add_location_names(drawing, markers);
  return drawing.finish(world.map().path());
}

std::string culling_svg(const LevelState& level, const Camera& camera, std::span<const Node> kept) {
  const world::World& world = level.world();
  const FloorPlan plan = make_floor_plan(level);
  std::unordered_set<std::uint32_t> kept_ids;
  for (const Node node : kept) kept_ids.insert(node.id());
  Box frame = plan.bounds;
  frame.add(camera.position);

  // Cut above the eye, so that no upper storey hides the camera's own.
  PlanDrawing drawing(frame, {.cut = camera.position.z + spatial::eye_height / 2});
  drawing.add_plan(
      plan, [&](const Facet& facet) { return kept_ids.contains(facet.node) ? std::optional(kept_hue) : std::nullopt; });
  std::size_t total = 0;
  level.scene().visit([&](const Viewable& viewable) {
    ++total;
    if (const std::optional<Entity> entity = viewable.node().as<Entity>())
      drawing.add_dot(viewable.bounds().center(), 2.5, kept_ids.contains(entity->id()) ? "kept" : "culled",
                      entity->name());
  });
  Camera drawn = camera;
  drawn.far_distance = std::min(camera.far_distance, camera.near_distance + 64 + glm::length(frame.size()));
  drawing.add_outline(frustum_corners(drawn.frustum()), "frustum", "frustum");
  drawing.add_dot(camera.position, 6, "eye", "eye");
  drawing.add_key("eye", "eye");
  drawing.add_key("kept", fmt::format("kept: {}", kept_ids.size()));
  drawing.add_key("culled", fmt::format("culled: {}", total - kept_ids.size()));
  return drawing.finish(world.map().path());
}

}  // namespace d3map::report
