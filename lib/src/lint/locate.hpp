#pragma once

#include <span>

#include "lint/findings.hpp"

namespace d3map::lint {

/// Fills in each finding's place, name, position and fingerprint.
void locate(std::span<Draft> findings, const LevelState& level);

}  // namespace d3map::lint
