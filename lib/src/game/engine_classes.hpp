// The games' C++ classes of entities, which `spawnclass` names.
#pragma once

#include <string_view>
#include <vector>

namespace d3map::game {

/// Empty if it has none, or is not known.
std::string_view parent_of_engine_class(std::string_view engine_class);
/// Those of Doom 3, RBDOOM and The Dark Mod together, sorted.
std::vector<std::string_view> engine_classes();

}  // namespace d3map::game
