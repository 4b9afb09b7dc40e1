#pragma once

#include <cstddef>

#include "base/function_ref.hpp"
#include "lint/check.hpp"

namespace d3map::lint {

/// As fix_level(). `filter` may drop findings before they are fixed.
Result<std::size_t> apply_fixes(Level& level, const Plan& plan, FixKind allowed,
                                base::FunctionRef<void(std::vector<Draft>&)> filter);

}  // namespace d3map::lint
