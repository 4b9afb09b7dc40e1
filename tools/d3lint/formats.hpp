// The ways of writing one map's report.
#pragma once

#include <string>

#include "base/json.hpp"
#include "lint/check.hpp"

namespace d3map::tools {

std::string report_text(const lint::Report& report);
base::Json report_json(const lint::Report& report);

}  // namespace d3map::tools
