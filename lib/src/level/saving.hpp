// Saving a level together with other files, for the tools.
#pragma once

#include "base/file_change.hpp"
#include "d3map/level.hpp"

namespace d3map::level {

/// Level::save(), as one change with the files of `others`, such as the scripts that a rename has edited.
Status save_with(Level& level, base::FileChange others);

/// Hands each to the project's `on_warning`.
void warn(const Level& level, std::span<const Error> warnings);

}  // namespace d3map::level
