// What a material and an entity mean to a player's eyes and body.
#pragma once

#include <cstdint>

#include "assets/declarations.hpp"
#include "game/spawn.hpp"

namespace d3map::sight {

/// A set of the bits in `trait`.
using Traits = std::uint16_t;

namespace trait {
/// Anything that shows, glass and water included, but not a decal.
inline constexpr Traits drawn = 1U << 0;
/// Nothing shows through it. Caulk in the world is opaque too, as dmap removes what is behind it.
inline constexpr Traits opaque = 1U << 1;
/// It would seal, and is not drawn.
inline constexpr Traits caulk = 1U << 2;
inline constexpr Traits decal = 1U << 3;
inline constexpr Traits sky = 1U << 4;
/// It stops everything that moves.
inline constexpr Traits solid = 1U << 5;
inline constexpr Traits stops_player = 1U << 6;
inline constexpr Traits stops_ai = 1U << 7;
inline constexpr Traits water = 1U << 8;
inline constexpr Traits ladder = 1U << 9;

inline constexpr Traits collides = solid | stops_player | stops_ai;
}  // namespace trait

/// Where the game's data does not declare the material, its name decides.
Traits traits_of(const assets::Material& material);

/// A set of the bits in `role`.
using Roles = std::uint8_t;

namespace role {
inline constexpr Roles world = 1U << 0;
/// A static entity that is always there, and stays where it is.
inline constexpr Roles fixed = 1U << 1;
/// Also a lid, a handle or a lever.
inline constexpr Roles door = 1U << 2;
/// It may carry the player up.
inline constexpr Roles lift = 1U << 3;
/// A moveable or an item.
inline constexpr Roles loose = 1U << 4;
inline constexpr Roles other = 1U << 5;

inline constexpr Roles lasting = world | fixed;
inline constexpr Roles any = 0xFF;
}  // namespace role

/// One bit, or none for an entity that is not there as the level starts, is no thing, or walks about.
Roles role_of(const game::Spawn& spawn);

/// Spawn::modes, with all bits set for an entity that is there on every difficulty.
std::uint8_t modes_of(const game::Spawn& spawn);

}  // namespace d3map::sight
