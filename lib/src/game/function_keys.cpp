#include "game/function_keys.hpp"

#include <array>
#include <string>

#include "base/profile_facts.hpp"
#include "base/text.hpp"
#include "game/spawn_keys.hpp"

namespace d3map::game {
namespace {

using Lookup = FunctionKey::Lookup;

struct FunctionPattern {
  std::string_view key;
  Lookup lookup = Lookup::own;
  std::optional<std::string_view> arguments = "e";
};

constexpr auto darkmod_function_keys =
    std::to_array<FunctionPattern>({{"frob_action_script"},
                                    {"used_action_script*"},
                                    {"equip_action_script"},
                                    {"dequip_action_script"},
                                    {"equipped_use_script"},
                                    {"break_up_script"},
                                    {"death_script"},
                                    {"ko_script"},
                                    {"low_health_script"},
                                    {"script_fired"},
                                    {"script_on_death"},
                                    {"script_state_update"},
                                    {"script_collide", Lookup::own, std::nullopt},
                                    {"state_change_callback", Lookup::own, "efff"},
                                    {"call_on_arrive", Lookup::own, "ee"},
                                    {"call_on_leave", Lookup::own, "ee"},
                                    {"sr_script_*", Lookup::own, "eef"},
                                    {"obj*_script_complete", Lookup::global, ""},
                                    {"obj*_script_failed", Lookup::global, ""},
                                    // The game's location script calls these.
                                    {"call_on_entry", Lookup::global, std::nullopt},
                                    {"call_on_exit", Lookup::global, std::nullopt},
                                    {"call_once_on_entry", Lookup::global, std::nullopt},
                                    {"call_once_on_exit", Lookup::global, std::nullopt}});

std::optional<FunctionKey> call_key(const Spawn& spawn, std::string_view key, std::string_view value) {
  const auto is = [&](std::string_view engine_class, std::string_view glob) {
    return spawn.engine_class.empty() ? spawn.class_matches(glob) : spawn.engine_class.starts_with(engine_class);
  };
  if (is("idTrigger", "trigger_*")) return FunctionKey{key, value, Lookup::global, ""};
  if (is("CTarget_CallScriptFunction", "atdm:target_callscriptfunction"))
    return FunctionKey{key, value, Lookup::global, spawn.flag("foreach") ? "eee" : ""};
  if (!is("idTarget_CallObjectFunction", "*target_callobjectfunction")) return std::nullopt;
  const std::size_t count = 1U + (spawn.flag("pass_self") ? 1U : 0U) + (spawn.flag("pass_activator") ? 1U : 0U);
  return FunctionKey{key, value, Lookup::of_targets, std::string_view("eee").substr(0, count)};
}

/// Those whose meaning another key gives.
std::optional<FunctionKey> argument_key(const KeyIndex& keys, std::string_view key, std::string_view value) {
  const auto goes_with = [&](std::string_view glob, std::string_view ending, std::string_view other,
                             std::string_view type) {
    return base::matches_glob(key, glob) &&
           base::same_ignoring_case(keys.value(std::string(key.substr(0, key.size() - ending.size())).append(other)),
                                    type);
  };
  if (goes_with("sr_effect_*_arg1", "_arg1", "", "effect_script")) return FunctionKey{key, value, Lookup::own, "eesff"};
  if (goes_with("conv_*_arg_1", "arg_1", "type", "RunScript"))
    return FunctionKey{key, value, Lookup::of_any_entity, "e"};
  if (goes_with("obj*_args", "args", "type", "custom_clocked"))
    return FunctionKey{key, value.substr(0, value.find(' ')), Lookup::global, ""};
  return std::nullopt;
}

std::optional<FunctionKey> function_key(const Spawn& spawn, const KeyIndex& keys, std::string_view key,
                                        std::string_view value, Profile profile) {
  const auto is = [&](std::string_view name) { return base::same_ignoring_case(key, name); };
  // The game looks these two up even if they are empty.
  if (is("scriptobject")) return FunctionKey{key, value, Lookup::object, std::nullopt, true};
  if (base::starts_ignoring_case(key, "call") && spawn.entity.index() == 0 && spawn.inherits("worldspawn"))
    return FunctionKey{key, value, Lookup::global, "", true};
  if (value.empty() || value == "-") return std::nullopt;
  if (is("weapon_scriptobject")) return FunctionKey{key, value, Lookup::object};
  if (is("spawnfunc") && spawn.engine_class.empty()) return FunctionKey{key, value, Lookup::global, ""};
  if (is("call") && keys.is_in_force(key, value)) return call_key(spawn, key, value);
  if (!facts::has_darkmod_classes(profile)) return std::nullopt;
  if (is("event") && spawn.is_a("idTarget_PostScriptEvent")) return FunctionKey{key, value, Lookup::event};
  for (const FunctionPattern& pattern : darkmod_function_keys)
    if (base::to_lower(key.front()) == pattern.key.front() && base::matches_glob(key, pattern.key))
      return FunctionKey{key, value, pattern.lookup, pattern.arguments};
  return argument_key(keys, key, value);
}

}  // namespace

std::vector<FunctionKey> function_keys(const Spawn& spawn, const assets::Game& game) {
  std::vector<FunctionKey> found;
  const KeyIndex keys(spawn);
  const auto offer = [&](std::string_view key, std::string_view value, bool is_inherited) {
    std::optional<FunctionKey> named =
        key.empty() ? std::nullopt : function_key(spawn, keys, key, value, game.profile());
    if (!named || !keys.is_in_force(key, value)) return;
    named->is_inherited = is_inherited;
    found.push_back(*named);
  };
  for (const auto& [key, value] : spawn.entity.keys()) offer(key, value, false);
  if (spawn.def == nullptr) return found;
  for (const assets::ClassDef* def : spawn.def->lineage()) {
    if (const assets::GameFile* const file = game.file(def->file); file == nullptr || !file->in_mission) continue;
    for (const auto& [key, value] : def->keys) offer(key, value, true);
  }
  return found;
}

}  // namespace d3map::game
