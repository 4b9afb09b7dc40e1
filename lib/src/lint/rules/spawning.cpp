// Single keys that the game checks as it spawns an entity.
#include <algorithm>
#include <array>
#include <unordered_map>

#include "base/numbers.hpp"
#include "base/profile_facts.hpp"
#include "base/vector_text.hpp"
#include "game/aas.hpp"
#include "game/engine_classes.hpp"
#include "game/spawn_keys.hpp"
#include "lint/rules/spawned.hpp"

namespace d3map::lint {
namespace {

void check_spawnclass(const LevelState& level, Findings& out) {
  if (!facts::has_darkmod_classes(level.profile()) && !facts::has_doom3_classes(level.profile())) return;
  const std::vector<std::string_view> known = game::engine_classes();
  std::unordered_map<std::string_view, std::optional<std::string_view>> nearest;
  for (const Spawn* spawn : spawned(level)) {
    const std::string_view name = spawn->engine_class;
    if (name.empty() || std::ranges::binary_search(known, name)) continue;
    const auto [meant, added] = nearest.try_emplace(name);
    if (added) meant->second = base::nearest_name(name, known);
    const bool own = spawn->entity.find("spawnclass").has_value();
    if (!own && !added) continue;
    Draft& finding =
        out.add(spawn->entity, own ? "spawnclass" : "classname",
                fmt::format("the spawnclass {}{} is not one of the game's{}", base::in_quotes(name),
                            own ? "" : " of " + base::in_quotes(spawn->classname), did_you_mean(meant->second)));
    // Mods of Doom 3 bring their own game code.
    if (!meant->second && !facts::has_darkmod_classes(level.profile())) finding.severity = Severity::info;
  }
}

void check_portal_skies(const LevelState& level, Findings& out) {
  std::vector<const Spawn*> firsts;
  for (const Spawn* spawn : spawned_in_darkmod(level)) {
    const bool is_sky =
        spawn->is_a("idPortalSky") || (spawn->engine_class.empty() && spawn->inherits("info_portalsky"));
    if (!is_sky || base::leading_integer(spawn->value("type")) != 1) continue;
    const auto rival =
        std::ranges::find_if(firsts, [&](const Spawn* each) { return (each->modes & spawn->modes) != 0; });
    if (rival == firsts.end())
      firsts.push_back(spawn);
    else
      out.add(spawn->entity, "type", fmt::format("{} is the global portal sky already", describe((*rival)->entity)));
  }
}

void check_frobbox(const LevelState& level, Findings& out) {
  for (const Spawn* spawn : spawned_in_darkmod(level)) {
    const std::optional<std::string_view> mins = spawn->find("frobbox_mins");
    const std::optional<std::string_view> maxs = mins ? spawn->find("frobbox_maxs") : std::nullopt;
    if (mins && maxs && Box{base::parse_vector(*mins), base::parse_vector(*maxs)}.empty())
      out.add(spawn->entity, spawn->entity.find("frobbox_mins") ? "frobbox_mins" : "frobbox_maxs",
              fmt::format("\"frobbox_mins\" {} lies above \"frobbox_maxs\" {}", base::in_quotes(*mins),
                          base::in_quotes(*maxs)));
  }
}

/// Nothing if a model decides, or a key that may be inherited.
std::optional<Box> body_of(const Spawn& spawn) {
  if (!spawn.keys_known() || !spawn.value("clipmodel").empty() || spawn.flag("noclipmodel")) return std::nullopt;
  if (spawn.find("mins") && spawn.find("maxs")) return Box{spawn.vector("mins"), spawn.vector("maxs")};
  if (!spawn.find("size")) return std::nullopt;
  const Vec3 size = spawn.vector("size");
  return Box{Vec3(-size.x / 2, -size.y / 2, 0), Vec3(size.x / 2, size.y / 2, size.z)};
}

void check_ai_size(const LevelState& level, Findings& out) {
  const auto words = [](const Box& box) {
    return fmt::format("({}) to ({})", base::format_position(box.min), base::format_position(box.max));
  };
  for (const Spawn* spawn : spawned(level)) {
    const std::string_view size = spawn->value("use_aas");
    if (size.empty() || !spawn->is_a("idAI") || !game::is_aas_size(level.game(), size)) continue;
    const assets::EntityClass* settings = level.game().entity_class(size);
    const std::optional<Box> body = body_of(*spawn);
    if (!body || settings == nullptr || !settings->find("mins") || !settings->find("maxs")) continue;
    const Box room{base::parse_vector(settings->value("mins")), base::parse_vector(settings->value("maxs"))};
    if (Box{room.min, body->min}.empty() || Box{body->max, room.max}.empty())
      out.add(
          spawn->entity, "use_aas",
          fmt::format("its box {} does not fit into that of {}, {}", words(*body), base::in_quotes(size), words(room)));
  }
}

/// A class's levels of detail are dropped if the map gives it another model and keeps the class's coarser ones.
bool uses_lod(const Spawn& spawn) {
  if (spawn.flag("no_lod")) return false;
  if (spawn.def == nullptr || spawn.def->value("model").empty()) return true;
  const bool inherits_lod = base::leading_number(spawn.def->value("dist_check_period")) != 0 ||
                            base::leading_number(spawn.def->value("hide_distance")) >= 0.1;
  const auto differs = [&](const KeyValue& pair) {
    return !base::same_ignoring_case(pair.value, spawn.def->value(pair.key));
  };
  return !inherits_lod || !differs({"model", spawn.value("model")}) ||
         std::ranges::any_of(game::own_keys_starting(spawn.entity, "model_lod_"), differs);
}

void check_lod_of(const Spawn& spawn, Findings& out) {
  constexpr std::array<std::string_view, 5> keys{"lod_1_distance", "lod_2_distance", "lod_3_distance", "lod_4_distance",
                                                 "lod_5_distance"};
  const double hidden_at = spawn.number("hide_distance", -1);
  double before = 0;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    double distance = spawn.number(keys[i], 0);
    if (hidden_at > 1 && distance > hidden_at) distance = hidden_at - 1;
    if (distance > 0 && distance < before && (spawn.entity.find(keys[i]) || spawn.entity.find(keys[i - 1])))
      out.add(spawn.entity, spawn.entity.find(keys[i]) ? keys[i] : keys[i - 1],
              fmt::format("\"{}\" is {}, which is below the {} of \"{}\"", keys[i], base::format_number(distance),
                          base::format_number(before), keys[i - 1]));
    before = distance;
  }
  for (const std::string_view key : {"lod_fadein_range", "lod_fadeout_range"})
    if (spawn.number(key, 0) < 0) out.add(spawn.entity, key, fmt::format("\"{}\" is negative", key));
}

void check_lod(const LevelState& level, Findings& out) {
  for (const Spawn* spawn : spawned_in_darkmod(level))
    if (!game::own_keys_starting(spawn->entity, "lod_").empty() && uses_lod(*spawn)) check_lod_of(*spawn, out);
}

/// What follows `diff_<level>_`, and the level. Nothing for any other key.
std::optional<std::pair<std::string_view, std::string_view>> split_difficulty_key(std::string_view key) {
  key.remove_prefix(std::string_view("diff_").size());
  const std::size_t end = key.find('_');
  if (end == std::string_view::npos || !base::whole_number(key.substr(0, end))) return std::nullopt;
  return std::pair(key.substr(0, end), key.substr(end + 1));
}

void check_difficulty_setting(const Spawn& spawn, const KeyValue& pair, std::string_view field,
                              const game::KeyIndex& keys, const LevelState& level, Findings& out) {
  const auto report = [&](const std::string& message) { out.add(spawn.entity, pair.key, message); };
  const std::string start(pair.key.substr(0, pair.key.size() - field.size()));
  const std::string index(field.substr(field.find('_') + 1));
  if (base::starts_ignoring_case(field, "change_")) {
    if (!base::whole_number(index))
      return report(base::in_quotes(pair.key) + " does not end in a number, so the game ignores the setting");
    if (!pair.value.empty() && keys.value(start + "class_" + index).empty())
      report(fmt::format("the setting has no {}, so it changes nothing", base::in_quotes(start + "class_" + index)));
  } else if (base::starts_ignoring_case(field, "class_") && !pair.value.empty()) {
    if (keys.value(start + "change_" + index).empty())
      return report(
          fmt::format("the setting has no {}, so it changes nothing", base::in_quotes(start + "change_" + index)));
    if (level.game().entity_class(pair.value) != nullptr) return;
    if (!level.game().is_whole()) return out.skip_in_part(base_game_needed(level));
    report(fmt::format("the setting is for the class {}, which does not exist", base::in_quotes(pair.value)));
  }
}

void check_difficulty_keys(const LevelState& level, Findings& out) {
  if (!facts::has_missions(level.profile())) return;
  if (const std::optional<Entity> world = level.map().entity(0)) {
    const std::string_view forced = world->value("difficulty");
    if (const int number = base::leading_integer(forced); number < 0 || number > 2)
      out.add(*world, "difficulty", fmt::format("the difficulty {} is not 0, 1 or 2", base::in_quotes(forced)))
          .severity = Severity::error;
  }
  for (const Spawn& spawn : level.spawns()) {
    std::optional<game::KeyIndex> settings;
    if (base::same_ignoring_case(spawn.classname, "atdm:difficulty_settings")) settings.emplace(spawn);
    for (const KeyValue& pair : game::own_keys_starting(spawn.entity, "diff_")) {
      const auto parts = split_difficulty_key(pair.key);
      if (!parts) continue;
      if (parts->first != "0" && parts->first != "1" && parts->first != "2")
        out.add(spawn.entity, pair.key,
                fmt::format("{} has no effect, as the difficulties are 0, 1 and 2", base::in_quotes(pair.key)));
      else if (settings)
        check_difficulty_setting(spawn, pair, parts->second, *settings, level, out);
    }
  }
}

}  // namespace

Rules spawning_rules() {
  return {
      {.id = "spawnclass-unknown",
       .summary = "A `spawnclass` that the game's code does not have",
       .why = "The game warns, and the entity is not spawned. Case matters. A class is flagged at its first entity. A "
              "newer game or a mod may have more classes, so outside The Dark Mod anything but a near miss is only "
              "an info. Quake 4 and Prey are not checked.",
       .remedy = "Correct the `spawnclass`, in the map or in the entityDef.",
       .check = check_spawnclass},
      {.id = "portal-sky-duplicate",
       .severity = Severity::error,
       .summary = "A second Dark Mod portal sky of `type` 1",
       .why =
           "The game stops with \"more than one global portalSky\". Skies that never spawn together are not flagged.",
       .remedy = "Delete one, or give it another `type`.",
       .check = check_portal_skies},
      {.id = "frobbox-inverted",
       .severity = Severity::error,
       .summary = "A Dark Mod `frobbox_mins` that lies above `frobbox_maxs`",
       .why = "The game stops with \"Invalid frob box bounds\".",
       .remedy = "Put the smaller number of each axis into `frobbox_mins`.",
       .check = check_frobbox},
      {.id = "ai-too-large",
       .severity = Severity::error,
       .summary = "An AI that is larger than its `use_aas` allows",
       .why =
           "The game stops with \"cannot use use_aas\" once the map has paths of that size. The limits are the `mins` "
           "and `maxs` of the entityDef that `use_aas` names.",
       .remedy = "Make its `size`, or `mins` and `maxs`, smaller, or choose a larger `use_aas`.",
       .check = check_ai_size},
      {.id = "lod-distance-invalid",
       .summary = "A Dark Mod level of detail that starts nearer than the one before, or a negative fade range",
       .why = "The game warns, and the levels do not switch as meant.",
       .remedy = "Let `lod_1_distance` to `lod_5_distance` rise.",
       .check = check_lod},
      {.id = "difficulty-invalid",
       .summary = "A Dark Mod difficulty that does not exist, or a difficulty setting that changes nothing",
       .why = "A `difficulty` on the world other than 0, 1 or 2 stops the game, which is an error. Keys such as "
              "`diff_3_nospawn` are never read. A setting on `atdm:difficulty_settings` needs a number, a class that "
              "exists and a key to change.",
       .remedy = "Number the difficulties from 0, and correct settings in the difficulty editor.",
       .check = check_difficulty_keys},
  };
}

}  // namespace d3map::lint
