// Plans as SVG documents.
#pragma once

#include <span>
#include <string>

#include "d3map/lint.hpp"
#include "report/plan_drawing.hpp"

namespace d3map::report {

/// With areas, location names, portals, the main entities, leaks and findings.
std::string level_svg(const LevelState& level, std::span<const Finding> findings, const PlanOptions& options);

/// From above, with the camera's frustum. The nodes of the viewables that were kept are in colour, and the rest grey.
std::string culling_svg(const LevelState& level, const Camera& camera, std::span<const Node> kept);

}  // namespace d3map::report
