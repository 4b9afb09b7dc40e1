#pragma once

#include <string>

#include "report/floor_plan.hpp"

namespace d3map::report {

/// The plan's facets in few characters, for page/facets.js to read.
///
/// The text is a run of signed integers in the base-64 VLQ form of source maps. Each facet has
/// `points * 8 + overhead * 4 + kind`, then its area (-1 for none) and its points in whole units. Areas and
/// coordinates are given as the change from the one before.
std::string facet_text(const FloorPlan& plan);

}  // namespace d3map::report
