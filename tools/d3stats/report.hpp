#pragma once

#include <string>

#include "base/json.hpp"
#include "d3map/measure.hpp"

namespace d3map::tools {

/// `top` is how many of the largest entities are listed, and in text also how many classes and materials.
base::Json statistics_json(const Statistics& statistics, Profile profile, std::size_t top);
std::string statistics_text(const Statistics& statistics, const Map& map, std::size_t top);

std::string statistics_csv_header();
std::string statistics_csv(const Statistics& statistics, const Map& map);

// What --areas adds.
base::Json world_json(const WorldReport& world);
std::string world_text(const WorldReport& world);
std::string world_csv_header();
/// A row for each area.
std::string world_csv(const WorldReport& world, const Map& map);

}  // namespace d3map::tools
