// Generated levels: a grid of rooms with doorways between them, placed anywhere and at any slant.
#pragma once

#include <string>
#include <vector>

#include "assets/game.hpp"
#include "geometry/shapes.hpp"
#include "support/map_text.hpp"
#include "support/random.hpp"
#include "world/world.hpp"

namespace d3map::test {

inline constexpr std::string_view nodraw = "textures/common/nodraw";
inline constexpr std::string_view visportal = "textures/editor/visportal";

/// The brush with another material on one face.
std::string with_face(std::string brush, std::size_t face, std::string_view material);
/// A brush of nodraw with the portal on one face. The faces are numbered as by box_planes().
std::string visportal_text(const Box& box, std::size_t face = 0);
std::string point_entity(std::string_view classname, const Vec3& origin, Keys more = {});

inline const Box room{Vec3(-256), Vec3(256)};
inline const std::string player = point_entity("info_player_start", {-128, 0, 0});

/// A wall across x from 0 to 16 in a room from -256 to 256 on each axis, with a doorway from -32 to 32 in y and z.
std::string two_rooms_text();
inline const Box doorway{{0, -32, -32}, {8, 32, 32}};

struct Level {
  struct Block {
    /// Before `to_world`.
    Box box;
    /// It is all that keeps a room from the void.
    bool is_hull = false;
    /// The face with the portal, if it is a visportal.
    std::optional<std::size_t> portal_face;
  };

  std::vector<Block> blocks;
  /// Before `to_world`. A light is in the middle of each.
  std::vector<Box> rooms;
  Transform to_world;

  std::vector<Plane> planes(const Block& block) const;
  std::string text() const;
  /// How far along the segment it first gets more than `depth` into a sealing block, and that block.
  std::optional<std::pair<double, std::size_t>> first_hit(const Vec3& from, const Vec3& to, double depth) const;
};

/// `side` by `side` rooms, each with a visportal to each neighbour. Of every three seeds one is upright near the
/// origin, one is slanted, and one is slanted and far away.
Level make_level(std::uint64_t seed, int side);

/// That of make_level(seed, 3), moved and with its brushes shuffled, so many times over.
Level shaken_level(std::uint64_t seed, int times);

/// A map and its world, without game files.
struct Built {
  explicit Built(std::string_view text, Profile profile = Profile::doom3);

  Map map;
  assets::Game game;
  geometry::Shapes shapes;
  world::World world;
};

}  // namespace d3map::test
