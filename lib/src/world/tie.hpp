#pragma once

namespace d3map::world {

/// Which way a point that is exactly on a plane goes: to the front in dmap, and to the back in the game.
enum class Tie { front, back };

}  // namespace d3map::world
