#pragma once

#include <string>

#include "report/floor_plan.hpp"

namespace d3map::report {

/// The plan's facets, the undrawn ones last, as PackedNumbers for page/facets.js to read.
///
/// Each facet has `points * 16 + overhead * 8 + kind`; its area, entity, primitive and material (-1 for none); and its
/// points, in whole units for a model and in fine steps for the rest. All but the first number are given as the change
/// from the one before, and a model's points from those of the model's facet before.
std::string facet_text(const FloorPlan& plan);

}  // namespace d3map::report
