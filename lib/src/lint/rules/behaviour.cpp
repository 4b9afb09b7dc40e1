#include "base/numbers.hpp"
#include "base/profile_facts.hpp"
#include "lint/naming.hpp"
#include "lint/rules/support.hpp"

namespace d3map::lint {
namespace {

void check_entityname_missing(const LevelState& level, Findings& out) {
  for (const Spawn& spawn : level.spawns())
    if (spawn.modes != 0 && spawn.is_a("idTrigger_EntityName") && surely_lacks(spawn, "entityname", level, out))
      out.add(spawn.entity, "entityname", "this trigger has no \"entityname\"");
}

/// A time and its random part, with what the engine takes for each if it is absent.
struct Spread {
  std::string_view random_key;
  std::string_view time_key;
  double default_random = 0;
  double default_time = 0;
};

void check_spread(const Spawn& spawn, const Spread& spread, Findings& out) {
  const bool has_random = spawn.find(spread.random_key).has_value();
  if (!spawn.keys_known() && !(has_random && spawn.find(spread.time_key))) return;
  const double random = spawn.number(spread.random_key, spread.default_random),
               time = spawn.number(spread.time_key, spread.default_time);
  const bool is_checked = spawn.is_a("idSound") ? time > 0 : time >= 0 && random != 0;
  if (is_checked && random >= time)
    out.add(spawn.entity, has_random ? spread.random_key : spread.time_key,
            fmt::format("{} is {}, and must be below {}, which is {}", base::in_quotes(spread.random_key),
                        base::format_number(random), base::in_quotes(spread.time_key), base::format_number(time)));
}

void check_random_exceeds_wait(const LevelState& level, Findings& out) {
  for (const Spawn& spawn : level.spawns()) {
    const bool fires = spawn.is_a("idTrigger_Multi") || spawn.is_a("idTrigger_EntityName");
    const bool touches = facts::touch_triggers_wait(level.profile()) && spawn.is_a("idTrigger_Touch");
    if (fires) check_spread(spawn, {"random", "wait", 0, 0.5}, out);
    if (touches || spawn.is_a("idSound")) check_spread(spawn, {"random", "wait"}, out);
    if (spawn.is_a("idTrigger_Timer")) check_spread(spawn, {"random", "wait", 1, 1}, out);
    if (fires || touches) check_spread(spawn, {"random_delay", "delay"}, out);
  }
}

void check_speaker_no_sound(const LevelState& level, Findings& out) {
  for (const Spawn& spawn : level.spawns()) {
    if (!spawn.is_a("idSound") || !spawn.value("s_shader").empty()) continue;
    if (!level.names().is_in_script(spawn.name) && surely_lacks(spawn, "s_shader", level, out))
      out.add(spawn.entity, "s_shader", "this speaker has no \"s_shader\"");
  }
}

void check_path_anim_missing(const LevelState& level, Findings& out) {
  if (!facts::has_darkmod_classes(level.profile())) return;
  for (const Spawn& spawn : level.spawns()) {
    const bool animates =
        spawn.is_a("idPathCorner") && (spawn.inherits("path_anim") || spawn.inherits("path_cycleanim"));
    if (animates && surely_lacks(spawn, "anim", level, out))
      out.add(spawn.entity, "anim", "this path node has no \"anim\"");
  }
}

}  // namespace

Rules behaviour_rules() {
  return {
      {.id = "trigger-entityname-missing",
       .severity = Severity::error,
       .summary = "A trigger_entityname without an entityname",
       .why = "The game stops. Without game data only an empty value is flagged, since the entityDef may supply one.",
       .remedy = "Set \"entityname\" to the entity that is to fire the trigger.",
       .check = check_entityname_missing},
      {.id = "random-exceeds-wait",
       .summary = "A speaker or trigger whose random is not below its wait",
       .why = "The game warns and reduces the value. The same holds for a trigger's `random_delay` and `delay`. A "
              "`wait` of -1 is not flagged. The engine's default for an absent key counts if the class is declared.",
       .remedy = "Lower the random part, or raise the time that it varies.",
       .check = check_random_exceeds_wait},
      {.id = "speaker-no-sound",
       .summary = "A speaker without a sound",
       .why = "It stays silent. Speakers that `<map>.script` mentions are not flagged. Without game data only an empty "
              "value is flagged, since the entityDef may supply one.",
       .remedy = "Set \"s_shader\", or delete the speaker.",
       .check = check_speaker_no_sound},
      {.id = "path-anim-missing",
       .summary = "A Dark Mod path_anim or path_cycleanim without an animation",
       .why = "The game warns when an AI gets there. Without game data only an empty value is flagged, since the "
              "entityDef may supply one.",
       .remedy = "Set \"anim\".",
       .check = check_path_anim_missing},
  };
}

}  // namespace d3map::lint
