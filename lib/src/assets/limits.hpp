// The most game data that d3map reads, far above any real game.
#pragma once

#include <cstddef>

namespace d3map::limits {

/// One file of a game, unpacked.
inline constexpr std::size_t asset_bytes = std::size_t{128} << 20;
/// All declaration files together, which stay in memory.
inline constexpr std::size_t declaration_bytes = std::size_t{256} << 20;
inline constexpr std::size_t ancestors = 256;
inline constexpr std::size_t folder_depth = 32;
inline constexpr std::size_t warnings_per_file = 20;
inline constexpr std::size_t weights_per_vertex = 256;

}  // namespace d3map::limits
