// The keys whose values name functions and objects of the scripts.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "game/spawn.hpp"

namespace d3map::game {

struct FunctionKey {
  enum class Lookup : std::uint8_t {
    global,
    /// A method of the entity's script object, or else a global function.
    own,
    /// The same on an entity that only the running game knows.
    of_any_entity,
    /// A method of each target, whose parameters the game checks.
    of_targets,
    object,
    event,
  };

  std::string_view key;
  std::string_view name;
  Lookup lookup = Lookup::global;
  /// What the game passes, a method's `self` included, in the letters of doomscript::Event. Nothing if it is not known.
  std::optional<std::string_view> arguments;
  /// The map does not load without it.
  bool stops_loading = false;
  /// The key comes from a class in the mission's files.
  bool is_inherited = false;
};

/// Those that the map or the mission's own classes give the entity. A mapper can do nothing about the game's.
std::vector<FunctionKey> function_keys(const Spawn& spawn, const assets::Game& game);

}  // namespace d3map::game
