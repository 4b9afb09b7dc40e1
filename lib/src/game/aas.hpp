// The sizes of AI, for each of which dmap writes a file of paths.
#pragma once

#include <string_view>

#include "game/spawn.hpp"

namespace d3map::game {

/// Whether the entityDef `aas_types` lists it. The game ignores any other `use_aas`.
bool is_aas_size(const assets::Game& game, std::string_view size);

}  // namespace d3map::game
