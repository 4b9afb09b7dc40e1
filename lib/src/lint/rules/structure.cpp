#include <algorithm>
#include <array>

#include "assets/game.hpp"
#include "base/profile_facts.hpp"
#include "game/overlay.hpp"
#include "lint/naming.hpp"
#include "lint/rules/support.hpp"
#include "scene/placement.hpp"

namespace d3map::lint {
namespace {

bool is_world(const Spawn& spawn) { return spawn.is_a("idWorldspawn") || spawn.inherits("worldspawn"); }

void check_worldspawn_missing(const LevelState& level, Findings& out) {
  const std::span<const Spawn> spawns = level.spawns();
  if (spawns.empty()) {
    out.add_to_map("the map has no entities, not even a worldspawn");
  } else if (!is_world(spawns.front())) {
    const auto world = std::ranges::find_if(spawns, is_world);
    out.add(spawns.front().entity, world == spawns.end() ? "the map has no worldspawn"
                                                         : fmt::format("the worldspawn is {}, and must be the first",
                                                                       describe(world->entity)));
  }
}

void check_worldspawn_duplicate(const LevelState& level, Findings& out) {
  bool seen = false;
  for (const Spawn& spawn : level.spawns())
    if (is_world(spawn) && std::exchange(seen, true)) out.add(spawn.entity, "this is a second worldspawn");
}

bool is_player_start(const Spawn& spawn) {
  return spawn.modes != 0 && base::same_ignoring_case(spawn.classname, "info_player_start");
}

bool briefing_picks_start(const LevelState& level) {
  if (!facts::has_missions(level.profile())) return false;
  const assets::GameFile* briefing = level.game().file("guis/mainmenu_briefing.gui");
  if (briefing == nullptr) return false;
  const Result<base::Bytes> text = level.game().read(*briefing);
  return text && base::matches_glob(text->view(), "*startSelect*");
}

void check_player_start_missing(const LevelState& level, Findings& out) {
  const auto gives_start = [](const Spawn& spawn) {
    return is_player_start(spawn) || spawn.inherits("info_player_deathmatch") || spawn.inherits("info_player_team");
  };
  if (std::ranges::any_of(level.spawns(), gives_start) || briefing_picks_start(level)) return;
  const auto adds_start = [](const game::OverlaidKeys& added) {
    return base::same_ignoring_case(added.find("classname").value_or(""), "info_player_start");
  };
  if (level.overlay() != nullptr && std::ranges::any_of(level.overlay()->added(), adds_start)) return;
  const auto derived =
      std::ranges::find_if(level.spawns(), [](const Spawn& spawn) { return spawn.inherits("info_player_start"); });
  std::string message = "the map has no info_player_start";
  if (derived != level.spawns().end()) message += fmt::format("; {} does not count", describe(derived->entity));
  out.add_to_map(std::move(message));
}

void check_player_start_multiple(const LevelState& level, Findings& out) {
  if (briefing_picks_start(level)) return;
  std::vector<const Spawn*> used;
  unsigned modes_served = 0;
  for (const Spawn& spawn : level.spawns()) {
    if (!is_player_start(spawn)) continue;
    if ((spawn.modes & ~modes_served) != 0) {
      modes_served |= spawn.modes;
      used.push_back(&spawn);
    } else if (!level.shared<References>().is_referred_to(spawn)) {
      const auto first =
          std::ranges::find_if(used, [&](const Spawn* each) { return (each->modes & spawn.modes) != 0; });
      out.add(spawn.entity, fmt::format("the player starts at {}, never here", describe((*first)->entity)));
    }
  }
}

/// The file that the game makes the entity's collision model of, or nothing.
std::string_view collision_file(const Spawn& spawn) {
  const std::string_view clip = spawn.value("clipmodel");
  const bool has_box = spawn.find("size") || (spawn.find("mins") && spawn.find("maxs"));
  if (spawn.modes == 0 || (clip.empty() && (has_box || spawn.flag("noclipmodel")))) return {};
  const std::string_view model = clip.empty() ? spawn.value("model") : clip;
  const auto has_ending = [&](std::string_view ending) { return base::ends_ignoring_case(model, ending); };
  return std::ranges::any_of(std::array{".ase", ".lwo", ".ma"}, has_ending) ? model : std::string_view();
}

void check_collision_slots(const LevelState& level, Findings& out) {
  const std::size_t slots = facts::collision_model_slots(level.profile());
  if (slots == 0 || level.spawns().size() <= slots) return;
  std::size_t brush_models = 0;
  NameSet files;
  for (const Spawn& spawn : level.spawns()) {
    if (spawn.entity.child_count() > 0 && !scene::is_merged_into_world(spawn.entity)) ++brush_models;
    if (const std::string_view file = collision_file(spawn); !file.empty()) files.insert(file);
  }
  if (brush_models + files.size() <= slots) return;
  Draft& finding = out.add_to_map(
      fmt::format("{} entities have brushes or patches{}, and the game has room for {} collision models", brush_models,
                  brush_models > slots ? "" : fmt::format(", {} model files are solid", files.size()), slots));
  finding.cause = "collision models";
  if (brush_models <= slots && facts::survives_without_collision_slots(level.profile()))
    finding.severity = Severity::warning;
}

void check_entity_limit(const LevelState& level, Findings& out) {
  const Profile profile = level.profile();
  std::array<std::size_t, 4> by_mode{};
  for (const Spawn& spawn : level.spawns()) {
    if (is_world(spawn) || spawn.inherits("func_clipmodel")) continue;
    for (std::size_t mode = 0; mode < by_mode.size(); ++mode) by_mode[mode] += (spawn.modes >> mode) & 1U;
  }

  const std::size_t count =
                        std::ranges::max(by_mode) + (level.overlay() != nullptr ? level.overlay()->added().size() : 0),
                    slots = facts::entity_slots(profile);
  const bool limit_confirmed = facts::limits_known(profile);
  if (count > slots) {
    Draft& finding = out.add_to_map(fmt::format("{} entities are spawned, and the game has room for {}", count, slots));
    finding.cause = "over";
    if (!limit_confirmed) finding.severity = Severity::warning;
  } else if (count > slots - slots / 10) {
    out.add_to_map(
           fmt::format("{} of the game's {} entity slots are taken; heads, attachments and projectiles need the rest",
                       count, slots))
        .severity = Severity::warning;
  }
  check_collision_slots(level, out);
}

}  // namespace

Rules structure_rules() {
  return {
      {.id = "worldspawn-missing",
       .severity = Severity::error,
       .summary = "The first entity is not a worldspawn",
       .why = "The game refuses the map, and dmap takes the first entity for the world whatever its class.",
       .remedy = "Put the worldspawn first. If the file is a prefab, save it as .pfb.",
       .needs = {.sound_syntax = true, .whole_map = true},
       .check = check_worldspawn_missing},
      {.id = "worldspawn-duplicate",
       .severity = Severity::error,
       .summary = "A second worldspawn",
       .why = "Both are named `world`, which stops the game, and the brushes of the second seal nothing. It mostly "
              "comes from pasting one map's text into another.",
       .remedy = "Move its brushes and patches into the first worldspawn, and delete it.",
       .check = check_worldspawn_duplicate},
      {.id = "player-start-missing",
       .severity = Severity::error,
       .summary = "No info_player_start",
       .why = "The game stops when the player spawns. A class that inherits from `info_player_start` does not count. "
              "Multiplayer maps are not flagged, nor Dark Mod missions whose briefing picks the start.",
       .remedy = "Add an info_player_start.",
       .needs = {.sound_syntax = true, .whole_map = true},
       .check = check_player_start_missing},
      {.id = "player-start-multiple",
       .severity = Severity::info,
       .summary = "A player start that is never used",
       .why = "The game takes the first `info_player_start` in the file. Starts for other difficulties, and those that "
              "a key, the script or the briefing refers to, are not flagged.",
       .remedy = "Delete the starts that you do not need.",
       .needs = {.sound_syntax = true, .whole_map = true},
       .check = check_player_start_multiple},
      {.id = "entity-limit",
       .severity = Severity::error,
       .summary = "More entities than the game has room for",
       .why =
           "Doom 3 stops with \"no free entities\" beyond 4,062, RBDOOM beyond 4,086 and The Dark Mod beyond 65,533. "
           "Brush entities and solid model files share 2,048 collision models, or 8,192 in The Dark Mod, which only "
           "warns if a file finds no room. The last tenth of the slots gives a warning, since the game spawns "
           "entities of its own. The fullest difficulty counts.",
       .remedy = "Merge static entities, or move their brushes into the worldspawn.",
       .check = check_entity_limit},
  };
}

}  // namespace d3map::lint
