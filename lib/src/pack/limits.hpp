// docs/limits.md lists these for users.
#pragma once

#include <cstddef>
#include <cstdint>

namespace d3map::limits {

inline constexpr std::size_t names_in_mission = 200'000;
/// The games read no zip64, and Doom 3 seeks with a signed 32-bit offset.
inline constexpr std::size_t files_in_pk4 = 65'534;
inline constexpr std::uint64_t pk4_bytes = (std::uint64_t{1} << 31) - 1;

}  // namespace d3map::limits
