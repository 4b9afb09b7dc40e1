// The Dark Mod's conversations: keys `conv_<N>_<field>`, and `conv_<N>_cmd_<M>_<field>` for their commands.
#pragma once

#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "game/objectives.hpp"

namespace d3map::game {

struct CommandType {
  /// What the first argument is.
  enum class Argument : std::uint8_t { none, entity, actor, other };

  std::string_view name;
  Argument argument;
};

std::span<const CommandType> command_types();
/// Null if there is none of exactly that name.
const CommandType* command_type(std::string_view name);

struct Conversation {
  Fields fields;
  /// The game numbers them by their order in the file, and counts a name once.
  std::vector<const KeyValue*> actors;
  std::map<unsigned, Fields> commands;
};

/// The game reads conversations only from entities of exactly this class, whether or not they spawn.
inline constexpr std::string_view conversation_class = "atdm:conversation_info";

/// By number, from the entity's own keys.
std::map<unsigned, Conversation> conversations_of(Entity entity);

}  // namespace d3map::game
