// The most that d3map accepts, far above any real map. Past a limit, input is refused before it can exhaust
// time or memory. docs/limits.md lists them for users.
#pragma once

#include <cstddef>

namespace d3map::limits {

inline constexpr std::size_t file_bytes = std::size_t{1} << 30;
inline constexpr std::size_t faces_per_brush = 1024;
inline constexpr std::size_t patch_side = 255;
inline constexpr std::size_t patch_subdivisions = 256;
/// Rows or columns of a patch's triangle grid.
inline constexpr std::size_t patch_grid_side = 1025;
/// Of all patches of a map, once they are divided.
inline constexpr std::size_t patch_vertices = 20'000'000;
inline constexpr std::size_t syntax_errors = 100;
/// In one map.
inline constexpr std::size_t findings_per_rule = 20'000;

}  // namespace d3map::limits
