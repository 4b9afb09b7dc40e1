#pragma once

#include "assets/game.hpp"
#include "format/remarks.hpp"

namespace d3map::convert {

/// Classic Quake faces cannot hold every turn of their textures. Valve faces can, and lose nothing of classic ones.
Status classic_to_valve(Map& map, const assets::Game& game, format::Remarks& remarks);

/// Turns and moves the whole map rigidly, with its textures, and with the keys that hold places and directions.
/// Brush entities get the turn in their primitives, so that editors show what the game does.
Status transform_map(Map& map, const assets::Game& game, const Transform& motion, format::Remarks& remarks);

}  // namespace d3map::convert
