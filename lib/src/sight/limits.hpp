// What keeps a huge or hostile map from taking unbounded time or memory. docs/sight.md lists them.
#pragma once

#include <cstddef>

namespace d3map::sight::limits {

/// Of 256 by 256 units, in which the player can be.
inline constexpr std::size_t tiles = 40'000;
/// Such as a brush's face tried on a column.
inline constexpr std::size_t column_steps = 150'000'000;
inline constexpr std::size_t gaps = 30'000'000;
/// How far away a thing still counts as seen, in units.
inline constexpr double view_distance = 2048;
/// From how many places one point is looked for.
inline constexpr std::size_t lookouts = 2048;
/// Of the pieces that touch one thing, only so many are looked at.
inline constexpr std::size_t neighbours = 256;
/// Pairs of surfaces that are tried for contact or overlap, for one thing.
inline constexpr std::size_t contact_steps = 200'000;

}  // namespace d3map::sight::limits
