// What a game declares in its .def, .mtr, .skin, .sndshd and .prt files, reduced to what map tools need.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "d3map/math.hpp"
#include "d3map/result.hpp"

namespace d3map::assets {

struct Asset {
  /// Canonical: see base::canonical_name().
  std::string name;
  /// The game path of the file that holds it, such as "def/lights.def". Empty if no file does.
  std::string file;
  /// Why the engine refuses or misreads it. The other fields describe what the engine uses, which is mostly a default.
  /// The error's path is a game path.
  std::optional<Error> fault;
};

/// An entityDef as it is written. EntityClass adds what it inherits.
struct ClassDef : Asset {
  /// Canonical, and the earliest has priority.
  std::vector<std::string> parents;
  /// No key is repeated.
  std::vector<std::pair<std::string, std::string>> keys;
};

/// The engine's bit numbers.
enum class Content {
  solid = 0,
  opaque = 1,
  water = 2,
  player_clip = 3,
  monster_clip = 4,
  moveable_clip = 5,
  ik_clip = 6,
  blood = 7,
  trigger = 12,
  aas_solid = 13,
  aas_obstacle = 14,
  flashlight_trigger = 15,
  area_portal = 20,
  no_csg = 21,
  /// RBDOOM: the brush marks the point that its entity turns about.
  origin = 22,
};

struct Contents {
  std::uint32_t bits = bit(Content::solid);

  static constexpr std::uint32_t bit(Content content) { return std::uint32_t{1} << static_cast<int>(content); }
  bool has(Content content) const { return (bits & bit(content)) != 0; }
  void add(Content content) { bits |= bit(content); }
  void remove(Content content) { bits &= ~bit(content); }
};

/// A world brush seals only if its sides are `opaque`.
enum class Coverage { opaque, perforated, translucent };

enum class LightKind { plain, ambient, blend, fog };

enum class MaterialSource {
  declared,
  /// One of the profile's tool materials, known by its name while the base game is absent.
  standard,
  /// Not declared, but an image has its name. Only with the whole game.
  implicit,
  /// Neither declared nor an image. Only with the whole game.
  missing,
  /// The absent base game may declare it. It is taken for an ordinary wall: solid, opaque and drawn.
  unknown,
};

struct Material : Asset {
  MaterialSource source = MaterialSource::declared;
  Contents contents;
  Coverage coverage = Coverage::opaque;
  bool drawn = true;
  bool casts_shadows = true;
  /// Drawn with a polygon offset, so it does not fight with the surface beneath.
  bool decal = false;
  bool two_sided = false;
  /// It reflects the scene, by the `mirror` keyword or a `mirrorRenderMap` stage.
  bool mirror = false;
  /// A model that has such surfaces collides with them alone.
  bool collision = false;
  /// What it does as the `texture` of a light.
  LightKind light = LightKind::plain;
  /// Names for Game::image_file(), or empty. Editors scale textures by the size of `editor_image`.
  std::string diffuse_image;
  std::string editor_image;
  /// Every image that it names, built-in ones aside. A catalog leaves most of them out.
  std::vector<std::string> images;
  /// The text after its `{`, which lasts as long as the game. Empty unless it was read from a file and is sound.
  std::string_view declaration;

  bool seals() const { return coverage == Coverage::opaque; }
};

/// A `model` declaration as it is written.
struct ModelDef : Asset {
  std::string parent;
  std::string mesh;
  std::string skin;
  std::optional<Vec3> offset;
  /// Paths of .md5anim files. Not in a catalog.
  std::vector<std::string> animations;
  /// Not in a catalog of version 1.
  std::vector<std::string> animation_names;
};

struct Skin : Asset {
  /// Canonical material names. The first match wins, and "*" matches everything.
  std::vector<std::pair<std::string, std::string>> replacements;
};

struct Sound : Asset {
  /// Metres.
  double min_distance = 1;
  double max_distance = 10;
  /// Names for Game::sample_file(). A catalog leaves most of them out.
  std::vector<std::string> samples;
};

struct Particle : Asset {
  /// Not in a catalog.
  std::vector<std::string> materials;
};

}  // namespace d3map::assets
