#pragma once

#include <cstddef>

#include "base/function_ref.hpp"
#include "lint/check.hpp"

namespace d3map::lint {

/// Whether the finding has a fix that is no riskier than `allowed`.
bool is_fixable(const Finding& finding, FixKind allowed);

/// Edits `map`, which is the subject's, and checks it again until no fix changes it. `filter` may drop findings from
/// each report before they are fixed. Gives the number of fixable findings that the map had at the start.
/// A map with syntax errors is left alone, since writing it would lose the parts that were not read.
Result<std::size_t> apply_fixes(Map& map, const Subject& subject, const Plan& plan, FixKind allowed,
                                base::FunctionRef<void(Report&)> filter);

}  // namespace d3map::lint
