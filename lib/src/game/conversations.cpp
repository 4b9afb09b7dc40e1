#include "game/conversations.hpp"

#include <algorithm>
#include <array>
#include <unordered_set>

#include "game/spawn_keys.hpp"

namespace d3map::game {
namespace {

using Argument = CommandType::Argument;

constexpr auto conversation_commands = std::to_array<CommandType>({
    {"StopMove", Argument::none},        {"WaitForAllActors", Argument::none},     {"ActivateTarget", Argument::entity},
    {"AttackEntity", Argument::entity},  {"InteractWithEntity", Argument::entity}, {"LookAtEntity", Argument::entity},
    {"TurnToEntity", Argument::entity},  {"WalkToEntity", Argument::entity},       {"AttackActor", Argument::actor},
    {"LookAtActor", Argument::actor},    {"TurnToActor", Argument::actor},         {"WaitForActor", Argument::actor},
    {"WalkToActor", Argument::actor},    {"LookAtPosition", Argument::other},      {"PlayAnimCycle", Argument::other},
    {"PlayAnimOnce", Argument::other},   {"RunScript", Argument::other},           {"Talk", Argument::other},
    {"TurnToPosition", Argument::other}, {"WaitSeconds", Argument::other},         {"WalkToPosition", Argument::other},
});

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!base::starts_ignoring_case(text, prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

}  // namespace

std::span<const CommandType> command_types() { return conversation_commands; }

const CommandType* command_type(std::string_view name) {
  const auto found = std::ranges::find(conversation_commands, name, &CommandType::name);
  return found == conversation_commands.end() ? nullptr : &*found;
}

std::map<unsigned, Conversation> conversations_of(Entity entity) {
  std::map<unsigned, Conversation> conversations;
  for (const KeyValue& pair : entity.keys()) {
    std::string_view rest = pair.key;
    const std::optional<unsigned> number = take_prefix(rest, "conv_") ? take_index(rest) : std::nullopt;
    if (!number) continue;
    Conversation& conversation = conversations[*number];
    if (conversation.fields.first == nullptr) conversation.fields.first = &pair;
    if (base::starts_ignoring_case(rest, "actor_")) conversation.actors.push_back(&pair);
    const std::optional<unsigned> command = take_prefix(rest, "cmd_") ? take_index(rest) : std::nullopt;
    Fields& fields = command ? conversation.commands[*command] : conversation.fields;
    if (fields.first == nullptr) fields.first = &pair;
    fields.by_name[base::to_lower(rest)] = &pair;
  }
  for (auto& [number, conversation] : conversations) {
    std::unordered_set<std::string_view> seen;
    std::erase_if(conversation.actors, [&](const KeyValue* actor) { return !seen.insert(actor->value).second; });
  }
  return conversations;
}

}  // namespace d3map::game
