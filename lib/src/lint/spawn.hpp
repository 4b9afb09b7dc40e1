#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "d3map/map.hpp"

namespace d3map::assets {
class EntityClass;
class Game;
}  // namespace d3map::assets

namespace d3map::lint {

struct CoreClass;

/// An entity as the game sees it: the map's keys over those of its entityDef. dmap sees only `entity`'s own.
struct Spawn {
  Entity entity;
  std::string_view classname;
  /// After merging. Empty if it has none.
  std::string_view name;
  /// Null if the game data does not declare the class.
  const assets::EntityClass* def = nullptr;
  /// The core class that it is or inherits from, or null.
  const CoreClass* core = nullptr;
  /// Its `spawnclass`, such as "idLight", from the game data or else from `core`. Empty if that is unknown.
  std::string_view engine_class;
  /// A bit for each difficulty or game mode in which it is spawned; 0 if it never is.
  std::uint8_t modes = 0;

  std::optional<std::string_view> find(std::string_view key) const;
  std::string_view value(std::string_view key) const { return find(key).value_or(std::string_view()); }
  /// As the engine reads a boolean. False if the key is absent.
  bool flag(std::string_view key) const;
  /// Whether every def that it inherits from was read. If not, a key that seems absent may be there.
  bool keys_known() const;
  /// Whether the key is known to be absent or empty.
  bool lacks(std::string_view key) const;
  /// Whether it is known to be of this C++ class or of one derived from it.
  bool is_a(std::string_view engine_class_name) const;
  /// Whether its classname is this one, or is known to inherit from it.
  bool inherits(std::string_view class_name) const;
};

/// In file order.
std::vector<Spawn> spawns_of(const Map& map, const assets::Game& game);

}  // namespace d3map::lint
