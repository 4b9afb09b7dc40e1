#pragma once

#include "d3map/node.hpp"

namespace d3map::assets {
class Game;
}

namespace d3map::world {

/// What an entity means to areas and portals.
enum class Role { none, location, location_separator, vacuum_separator, portal_settings, portal_switch, door };

/// By its `spawnclass` where the game data gives one, and else by the name of its class.
Role role_of(Entity entity, const assets::Game& game);

}  // namespace d3map::world
