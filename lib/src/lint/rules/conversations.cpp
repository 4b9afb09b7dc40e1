#include "game/conversations.hpp"

#include <algorithm>
#include <unordered_set>

#include "base/numbers.hpp"
#include "base/profile_facts.hpp"
#include "lint/rules/spawned.hpp"

namespace d3map::lint {
namespace {

using game::CommandType;
using game::Conversation;

class ConversationCheck {
 public:
  ConversationCheck(Entity entity, unsigned number, const Conversation& conversation, Findings& out)
      : entity_(entity), number_(number), conversation_(conversation), out_(out) {}

  void run(const LevelState& level) {
    const game::Fields& fields = conversation_.fields;
    const KeyValue* distance = fields.find("talk_distance");
    if (fields.find("name") == nullptr) refuse(*fields.first, "no name");
    if (conversation_.actors.empty()) refuse(*fields.first, "no actors");
    if (conversation_.commands.empty()) refuse(*fields.first, "no commands");
    if (distance != nullptr && base::leading_number(distance->value) <= 0)
      refuse(*distance, "a talk distance of 0 or less");
    for (const KeyValue* actor : conversation_.actors)
      if (const Spawn* spawn = level.named(actor->value); spawn != nullptr && is_no_ai(*spawn))
        report(*actor, fmt::format("the actor {} is not an AI, so conversation {} never starts",
                                   base::in_quotes(actor->value), number_));
    unsigned expected = 1;
    for (const auto& [index, command] : conversation_.commands) {
      if (index != expected)
        report(*command.first,
               fmt::format("conversation {} has no command {}, which hides the later ones", number_, expected));
      expected = index + 1;
      check_command(fmt::format("command {} of conversation {}", index, number_), command);
    }
  }

 private:
  static bool is_no_ai(const Spawn& spawn) { return !spawn.engine_class.empty() && !spawn.is_a("idAI"); }

  void report(const KeyValue& at, const std::string& message) { out_.add(entity_, at, message).cause = message; }

  void refuse(const KeyValue& at, std::string_view fault) {
    report(at, fmt::format("conversation {} has {}, so the game drops it and the later ones", number_, fault));
  }

  void check_actor_number(const std::string& subject, const KeyValue& pair) {
    const int actor = base::leading_integer(pair.value);
    const std::size_t count = conversation_.actors.size();
    if (count > 0 && (actor < 1 || static_cast<std::size_t>(actor) > count))
      report(pair, fmt::format("{} names the actor {}, but the actors are numbered from 1 to {}", subject,
                               base::in_quotes(pair.value), count));
  }

  void check_command(const std::string& subject, const game::Fields& command) {
    const KeyValue* written = command.find("type");
    if (written == nullptr) return report(*command.first, subject + " has no type");
    const CommandType* type = game::command_type(written->value);
    if (type == nullptr) {
      base::Suggestion suggestion(written->value);
      for (const CommandType& each : game::command_types()) suggestion.offer(each.name);
      return report(*written, fmt::format("{} is no type of command{}", base::in_quotes(written->value),
                                          did_you_mean(suggestion.best())));
    }
    if (const KeyValue* actor = command.find("actor"))
      check_actor_number(subject, *actor);
    else
      report(*command.first, subject + " has no actor");
    const KeyValue* argument = command.find("arg_1");
    if (argument == nullptr && type->argument != CommandType::Argument::none)
      report(*written, fmt::format("{}, {}, has no argument", subject, type->name));
    if (argument != nullptr && type->argument == CommandType::Argument::actor) check_actor_number(subject, *argument);
  }

  Entity entity_;
  unsigned number_;
  const Conversation& conversation_;
  Findings& out_;
};

void check_conversations(const LevelState& level, Findings& out) {
  if (!facts::has_missions(level.profile())) return;
  std::unordered_set<std::string_view> names;
  for (const Spawn& spawn : level.spawns()) {
    if (spawn.classname != game::conversation_class) continue;
    unsigned expected = 1;
    for (const auto& [number, conversation] : game::conversations_of(spawn.entity)) {
      if (number != expected)
        out.add(spawn.entity, *conversation.fields.first,
                fmt::format("there is no conversation {}, which hides the later ones", expected));
      expected = number + 1;
      ConversationCheck(spawn.entity, number, conversation, out).run(level);
      if (const KeyValue* name = conversation.fields.find("name"); name != nullptr && !names.insert(name->value).second)
        out.add(spawn.entity, *name,
                fmt::format("an earlier conversation is named {} too, so this one cannot be started",
                            base::in_quotes(name->value)));
    }
  }
}

void check_conversation_missing(const LevelState& level, Findings& out) {
  std::unordered_set<std::string_view> names;
  for (const Spawn& spawn : level.spawns())
    if (spawn.classname == game::conversation_class)
      for (const auto& [number, conversation] : game::conversations_of(spawn.entity))
        if (const KeyValue* name = conversation.fields.find("name")) names.insert(name->value);
  constexpr std::size_t most_suggestions = 100;
  for (const Spawn* spawn : spawned_in_darkmod(level)) {
    if (!spawn->seems_a("CTarget_StartConversation")) continue;
    const std::string_view name = spawn->value("conversation");
    if (name.empty() && spawn->lacks("conversation"))
      out.add(spawn->entity, "it names no \"conversation\" to start");
    else if (!name.empty() && !names.contains(name))
      out.add(spawn->entity, "conversation",
              fmt::format("there is no conversation {}{}", base::in_quotes(name),
                          out.drafts().size() < most_suggestions ? did_you_mean(base::nearest_name(name, names)) : ""));
  }
}

}  // namespace

Rules conversation_rules() {
  return {
      {.id = "conversation-invalid",
       .summary = "A Dark Mod conversation that the game drops, in whole or in part",
       .why = "A gap in the numbers, or a conversation without a name, actors or commands, hides all later ones. A "
              "command with an unknown type or actor is dropped or fails. Actors must be AI, and are numbered by "
              "their order in the file.",
       .remedy = "Correct it in the conversation editor.",
       .check = check_conversations},
      {.id = "conversation-missing",
       .summary = "A Dark Mod target that starts a conversation which does not exist",
       .why = "When it is fired, the game prints a line and nobody speaks. Case matters.",
       .remedy = "Set `conversation` to the name that the conversation editor shows.",
       .needs = {.sound_syntax = true, .whole_map = true},
       .check = check_conversation_missing},
  };
}

}  // namespace d3map::lint
