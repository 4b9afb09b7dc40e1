#pragma once

#include <string>

#include "lint/check.hpp"

namespace d3map::exporting {

/// All that the page shows, as JSON. Only the script of the same page reads it, so its form may change.
std::string page_data(const lint::Context& context, const lint::Report& report);

}  // namespace d3map::exporting
