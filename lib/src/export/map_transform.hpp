#pragma once

#include "export/remarks.hpp"

namespace d3map::exporting {

/// Turns and moves the whole map rigidly, with its textures, and with the keys that hold places and directions.
/// Brush entities get the turn in their primitives, so that editors show what the game does.
Status transform_map(Map& map, const Transform& motion, Remarks& remarks);

}  // namespace d3map::exporting
