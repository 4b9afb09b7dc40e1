// Where a player's eye is.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "d3map/camera.hpp"
#include "d3map/map.hpp"

namespace d3map::spatial {

/// Above the feet of a standing player.
inline constexpr double eye_height = 68;

struct Viewpoint {
  Vec3 eye{0};
  Angles angles;
};

/// What the `getviewpos` command prints in any of the games, or a `setviewpos` command.
std::optional<Viewpoint> parse_viewpos(std::string_view line);
/// To paste into the game's console. Only The Dark Mod takes a pitch.
std::string setviewpos_command(const Viewpoint& view, Profile profile);

/// The one that the game uses: the first `info_player_start`, else the first `info_player_deathmatch`.
std::optional<Entity> player_start(const Map& map);
/// At eye height for an entity where players appear; else at its origin, or the middle of `bounds` without one.
Viewpoint view_from(Entity entity, const Box& bounds);
/// The same for an entity that has been moved.
Viewpoint view_from(Entity entity, const Box& bounds, const Transform& placement);

/// The horizontal field of view that the game has by default on a screen of this shape.
double default_fov(Profile profile, double aspect);

}  // namespace d3map::spatial
