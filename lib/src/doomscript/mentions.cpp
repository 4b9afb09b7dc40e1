#include "doomscript/mentions.hpp"

#include <algorithm>
#include <tuple>

#include "base/text.hpp"

namespace d3map::doomscript {
namespace {

struct NamingArgument {
  std::string_view event;
  MentionKind kind;
  /// From 1.
  std::size_t position = 1;
};

constexpr NamingArgument naming_arguments[] = {
    {"getEntity", MentionKind::entity},
    {"fireMissileAtTarget", MentionKind::entity, 2},
    {"randomTarget", MentionKind::entity},
    {"setName", MentionKind::new_entity_name},
    {"getEntityKey", MentionKind::entity_key},
    {"startSound", MentionKind::sound_key},
    {"bark", MentionKind::sound_key},
    {"playAndLipSync", MentionKind::sound_key},
    {"setKey", MentionKind::key_value, 2},
    {"setSpawnArg", MentionKind::key_value, 2},
    {"spawn", MentionKind::entity_def},
    {"launchMissiles", MentionKind::entity_def},
    {"selectWeapon", MentionKind::entity_def},
    {"createMissileFromDef", MentionKind::entity_def},
    {"spawnThrowableProjectile", MentionKind::entity_def},
    {"changeWeaponProjectile", MentionKind::entity_def, 2},
    {"heal", MentionKind::entity_def},
    {"attackBegin", MentionKind::damage_def},
    {"attackMelee", MentionKind::damage_def},
    {"chargeAttack", MentionKind::damage_def},
    {"gib", MentionKind::damage_def},
    {"directDamage", MentionKind::damage_def, 2},
    {"meleeAttackToJoint", MentionKind::damage_def, 2},
    {"radiusDamageFromJoint", MentionKind::damage_def, 2},
    {"radiusDamage", MentionKind::damage_def, 5},
    {"damage", MentionKind::damage_def, 4},
    {"startSoundShader", MentionKind::sound},
    {"cacheSoundShader", MentionKind::sound},
    {"music", MentionKind::sound},
    {"getSoundVolume", MentionKind::sound},
    {"setModel", MentionKind::model},
    {"emitterAddModel", MentionKind::model},
    {"setSkin", MentionKind::skin},
    {"setShader", MentionKind::material},
    {"projectDecal", MentionKind::material, 4},
    {"changeInvIcon", MentionKind::material, 3},
    {"emitParticle", MentionKind::particle},
    {"setSmoke", MentionKind::particle},
    {"startFx", MentionKind::fx},
    {"createOverlay", MentionKind::gui},
    {"setGui", MentionKind::gui, 2},
    {"loadExternalData", MentionKind::xdata},
    {"callFunction", MentionKind::method},
    {"setState", MentionKind::method},
    {"setNextState", MentionKind::method},
    {"weaponState", MentionKind::method},
    {"animState", MentionKind::method, 2},
    {"onSignal", MentionKind::function, 3},
    {"callGlobalFunction", MentionKind::function},
};

bool is_plain_string(const Argument& argument) {
  return argument.is_one_token && argument.first.kind == TokenKind::string;
}

template <typename Item, typename Key>
void sort_and_drop_repeats(std::vector<Item>& items, Key key) {
  std::ranges::sort(items, [&](const Item& a, const Item& b) { return key(a) < key(b); });
  items.erase(std::unique(items.begin(), items.end(), [&](const Item& a, const Item& b) { return key(a) == key(b); }),
              items.end());
}

}  // namespace

void note_entity_variable(Context& context, const Token& name) {
  if (name.text != "null_entity")
    context.report.mentions.push_back({MentionKind::entity_variable, context.literal_of(name), false, {}, {}});
}

void note_event_call(Context& context, std::string_view event, std::span<const Argument> arguments) {
  const auto* naming = std::ranges::find(naming_arguments, event, &NamingArgument::event);
  if (naming == std::end(naming_arguments) || arguments.size() < naming->position) return;
  const Argument& argument = arguments[naming->position - 1];
  Mention mention{naming->kind, {}, !is_plain_string(argument), std::string(event), {}};
  if (argument.first.kind == TokenKind::string) {
    mention.name = context.literal_of(argument.first);
  } else {
    mention.name.place = context.place_of(argument.first.used);
  }
  if (mention.kind == MentionKind::key_value) {
    if (!is_plain_string(arguments.front())) return;
    mention.key = arguments.front().first.text;
    if (event == "setSpawnArg" && base::same_ignoring_case(mention.key, "name"))
      mention.kind = MentionKind::new_entity_name;
  }
  if (mention.kind == MentionKind::model && base::ends_ignoring_case(mention.name.text, ".prt"))
    mention.kind = MentionKind::particle;
  // An empty string clears a skin or the like, and names nothing.
  if (mention.is_computed || !mention.name.text.empty()) context.report.mentions.push_back(std::move(mention));
}

void tidy_literals(Report& report) {
  sort_and_drop_repeats(report.strings, [](const Literal& literal) {
    return std::tie(literal.place.file, literal.place.begin, literal.text);
  });
  sort_and_drop_repeats(report.mentions, [](const Mention& mention) {
    return std::tie(mention.name.place.file, mention.name.place.begin, mention.name.text, mention.kind, mention.key,
                    mention.is_computed, mention.event);
  });
}

}  // namespace d3map::doomscript
