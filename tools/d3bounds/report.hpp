#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "common/batch.hpp"
#include "d3map/measure.hpp"

namespace d3map::tools {

std::string csv_header(bool with_motion);

MapReport as_json(const Map& map, const BoundsReport& report, bool with_motion);
MapReport as_csv(const Map& map, const BoundsReport& report, bool with_motion);
MapReport as_text(const Map& map, const BoundsReport& report, bool with_motion);

}  // namespace d3map::tools
