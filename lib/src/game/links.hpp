// The keys whose values name entities.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "game/spawn.hpp"

namespace d3map::game {

struct Link {
  enum class Kind : std::uint8_t {
    /// `target`, with or without a number.
    target,
    /// Any other key that starts with `target`. The engine tries it too, but it may be meant as something else.
    stray_target,
    bind,
    reference,
  };

  Kind kind;
  const Spawn* from;
  const KeyValue* key;
  /// The key's value, or a part of it.
  std::string_view name;
  /// Null if no entity of the map has exactly that name.
  const Spawn* to;
};

/// The map's own link keys, in file order. A key that is empty, `-` or overridden by a later one
/// is no link.
struct Links {
  explicit Links(const Spawns& spawns);
  /// Those of the entities that are spawned.
  std::vector<Link> all;
  /// Those of the others, which the game never follows.
  std::vector<Link> dormant;
  /// Those of The Dark Mod's objectives, which have a rule of their own.
  std::vector<Link> of_objectives;
};

/// Whether some game reads the names of entities from this key, on some class. Objectives are included.
bool may_be_link(std::string_view key);

}  // namespace d3map::game
