#pragma once

#include "base/json.hpp"
#include "d3map/lint.hpp"
#include "level/level_state.hpp"

namespace d3map::report {

/// The findings, their rules and what was skipped, for page/findings.js.
base::Json lint_json(const LevelState& level, const LintReport& report);

}  // namespace d3map::report
