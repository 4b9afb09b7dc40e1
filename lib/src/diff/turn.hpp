#pragma once

#include <optional>

#include "diff/diff.hpp"

namespace d3map::diff {

/// What takes the old axes to the new ones. Nothing if they are the same, or if either is sheared or flat, or if one
/// mirrors the other.
std::optional<Turn> turn_between(const Mat3& before, const Mat3& after);

}  // namespace d3map::diff
