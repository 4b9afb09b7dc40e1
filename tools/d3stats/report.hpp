#pragma once

#include <string>

#include "audit/statistics.hpp"
#include "base/json.hpp"

namespace d3map::tools {

/// `top` is how many of the largest entities are listed, and in text also how many classes and materials.
base::Json statistics_json(const audit::Statistics& statistics, Profile profile, std::size_t top);
std::string statistics_text(const audit::Statistics& statistics, const Map& map, std::size_t top);

std::string statistics_csv_header();
std::string statistics_csv(const audit::Statistics& statistics, const Map& map);

}  // namespace d3map::tools
