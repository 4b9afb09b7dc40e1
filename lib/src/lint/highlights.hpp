// What a picture of a finding lights up.
#pragma once

#include "lint/findings.hpp"

namespace d3map::lint {

using Role = Finding::Highlight::Role;

/// These add polygons where the game places them. A brush that encloses nothing has none.
void highlight(Finding& finding, Role role, Face face, const LevelState& level);
void highlight(Finding& finding, Role role, Brush brush, const LevelState& level);

}  // namespace d3map::lint
