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

void check_spread(const Spawn& spawn, std::string_view random_key, std::string_view base_key, Findings& out) {
  const std::optional<std::string_view> random_text = spawn.find(random_key), base_text = spawn.find(base_key);
  if (!random_text || !base_text) return;
  const double random = base::leading_number(*random_text), time = base::leading_number(*base_text);
  if (random >= time && (spawn.is_a("idSound") ? time > 0 : random != 0 && time >= 0))
    out.add(spawn.entity, random_key,
            fmt::format("{} is {}, and must be below {}, which is {}", base::in_quotes(random_key),
                        base::format_number(random), base::in_quotes(base_key), base::format_number(time)));
}

void check_random_exceeds_wait(const LevelState& level, Findings& out) {
  for (const Spawn& spawn : level.spawns()) {
    const bool delays = spawn.is_a("idTrigger_Multi") || spawn.is_a("idTrigger_EntityName");
    if (delays || spawn.is_a("idTrigger_Timer") || spawn.is_a("idSound")) check_spread(spawn, "random", "wait", out);
    if (delays) check_spread(spawn, "random_delay", "delay", out);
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
              "`wait` of -1 is not flagged.",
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
