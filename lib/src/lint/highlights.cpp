#include "lint/highlights.hpp"

#include "geometry/shapes.hpp"

namespace d3map::lint {
namespace {

void highlight_side(Finding& finding, HighlightRole role, std::span<const Vec3> polygon, const Transform& to_world) {
  if (polygon.empty()) return;
  finding.highlights.push_back({role, {}});
  for (const Vec3& point : polygon) finding.highlights.back().polygon.push_back(to_world(point));
}

}  // namespace

void highlight(Finding& finding, HighlightRole role, Face face, const LevelState& level) {
  const geometry::BrushShape& shape = level.shapes().shape(face.brush());
  highlight_side(finding, role, shape.polygon(shape.sides[face.index()]), face.brush().entity().placement());
}

void highlight(Finding& finding, HighlightRole role, Brush brush, const LevelState& level) {
  const geometry::BrushShape& shape = level.shapes().shape(brush);
  const Transform to_world = brush.entity().placement();
  for (const geometry::Side& side : shape.sides) highlight_side(finding, role, shape.polygon(side), to_world);
}

}  // namespace d3map::lint
