#pragma once

#include <string>

#include "base/json.hpp"
#include "measure/light_costs.hpp"

namespace d3map::tools {

/// Its entity's name, or `entity 12` without one.
std::string light_name(const spatial::Light& light);
base::Json light_json(const measure::LightCost& cost);
/// Such as "point, shadows" or "ambient, point, starts off".
std::string light_traits(const spatial::Light& light);

}  // namespace d3map::tools
