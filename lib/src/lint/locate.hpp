#pragma once

#include <span>

#include "lint/context.hpp"
#include "lint/findings.hpp"

namespace d3map::lint {

/// Fills in each finding's place, name, position and fingerprint.
void locate(std::span<Finding> findings, const Context& context);

}  // namespace d3map::lint
