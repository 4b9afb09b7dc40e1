#pragma once

#include <limits>
#include <string>

#include "measure/view_explanation.hpp"

namespace d3map::tools {

/// Without --top, in text and in JSON.
inline constexpr std::size_t explanation_rows = 10, all_rows = std::numeric_limits<std::size_t>::max();

/// A table for each ranking that is not empty, with at most `rows` rows and one for the rest.
std::string explanation_text(const measure::ViewExplanation& explanation, const measure::ViewCost& cost,
                             std::size_t rows);

}  // namespace d3map::tools
