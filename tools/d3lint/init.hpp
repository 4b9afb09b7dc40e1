#pragma once

#include "d3lint/lint_options.hpp"

namespace d3map::tools {

/// Runs --init, says what came of it, and gives the exit code.
int initialise(const LintRequest& request);

}  // namespace d3map::tools
