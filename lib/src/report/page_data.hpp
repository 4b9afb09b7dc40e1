#pragma once

#include <string>

#include "report/report_page.hpp"

namespace d3map::report {

/// All that the page shows, as JSON. Only the script of the same page reads it, so its form may change.
std::string page_data(const LevelState& level, const LintReport& report, const PageExtras& extras);

}  // namespace d3map::report
