// What a picture of a finding lights up.
#pragma once

#include "lint/findings.hpp"

namespace d3map::lint {

using HighlightRole = Finding::Highlight::Role;

/// These add polygons where the game places them. A brush that encloses nothing has none.
void highlight(Finding& finding, HighlightRole role, Face face, const LevelState& level);
void highlight(Finding& finding, HighlightRole role, Brush brush, const LevelState& level);

}  // namespace d3map::lint
