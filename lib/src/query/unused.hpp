// What a mission's folder holds that none of its maps reaches, and how they reach the rest.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "assets/game.hpp"
#include "game/reach.hpp"
#include "query/tables.hpp"

namespace d3map::query {

inline const std::vector<std::string> unused_columns{"kind", "name", "file", "bytes"};
inline const std::vector<std::string> why_columns{"chain", "kind", "name", "file", "line", "column", "note"};

/// Adds all that the level names, and its script. The level need not outlive the reach.
void add_level(game::Reach& reach, const LevelState& level);

struct Unused {
  /// Declarations, then files. A declaration's size is that of its text.
  Table table;
  std::uint64_t bytes = 0;
};

/// Someone may delete what this lists, so `reach` must have Depth::everything, the mission, and all its maps.
Unused list_unused(const game::Reach& reach, const assets::Game& game);

/// For each thing of this name, the references that lead to it from the map, or else from the game itself. A row's
/// `file` and `line` are those of the reference. `name` may also be a string's id, a function, or a missing asset.
Table explain_reach(const LevelState& level, std::string_view name);

}  // namespace d3map::query
