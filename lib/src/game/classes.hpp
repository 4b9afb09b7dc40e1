// The one table of what entity classes are, with or without the game's data.
#pragma once

#include <span>
#include <string_view>

#include "assets/game.hpp"

namespace d3map::game {

struct KnownClass {
  enum class Shape : std::uint8_t { point, other };

  /// A classname, or a pattern for classnames.
  std::string_view name;
  /// Its `spawnclass`; empty if it has none or the games differ.
  std::string_view engine_class;
  /// A point entity is nowhere without an `origin`.
  Shape shape = Shape::other;
  /// Where there is no `engine_class` to tell.
  EntityKind kind = EntityKind::other;
};

/// The classes that id Tech 4 games have in common.
std::span<const KnownClass> core_classes();

struct ClassFacts {
  /// Null if the game data does not declare the class.
  const assets::EntityClass* def = nullptr;
  /// The core class that it is or inherits from, or null.
  const KnownClass* core = nullptr;
  /// Its `spawnclass`, such as "idLight", where that is certain.
  std::string_view engine_class;
  /// The same, or else what its name or that of an ancestor suggests.
  std::string_view likely_class;
  /// What those names suggest.
  EntityKind kind_by_name = EntityKind::other;
};

/// `game` may be null.
ClassFacts class_facts(std::string_view classname, const assets::Game* game);
/// Whether a C++ class of the game is `ancestor` or is known to derive from it.
bool engine_class_derives(std::string_view engine_class, std::string_view ancestor);
EntityKind kind_of_engine_class(std::string_view engine_class);

}  // namespace d3map::game
