// The rules about reverbs, ambient sounds and the files in a mission's root.
#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "base/escape.hpp"
#include "base/numbers.hpp"
#include "base/profile_facts.hpp"
#include "lint/mission_walk.hpp"
#include "lint/near_misses.hpp"

namespace d3map::lint {
namespace {

using assets::TextFile;

std::string_view stem_of_path(std::string_view path) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  return name.substr(0, name.rfind('.'));
}

void check_reverb_invalid(const LevelState& level, Findings& out) {
  const TextFile* const file = level.files().reverb_file();
  for (const Error& fault : level.files().reverbs().faults) {
    Draft& finding = add_in_file(out, {file->source, file->location}, fault);
    if (facts::stops_at_broken_reverbs(level.profile())) finding.severity = Severity::error;
  }
}

/// A class that is not known may be a location.
bool may_be_location(const Spawn& spawn) {
  return spawn.modes != 0 && (spawn.is_a("idLocationEntity") || (spawn.engine_class.empty() && !spawn.keys_known()));
}

void check_reverb_names(const LevelState& level, const TextFile& file, Findings& out) {
  constexpr std::size_t most_searches = 100;
  std::unordered_set<std::string_view> locations, seen;
  bool has_translated_name = false;
  for (const Spawn& spawn : level.spawns()) {
    if (!may_be_location(spawn)) continue;
    const std::string_view name = spawn.find("location").value_or(spawn.name);
    locations.insert(name);
    has_translated_name |= name.starts_with("#str_") && facts::has_missions(level.profile());
  }
  for (const std::string_view name : level.files().reverbs().names) {
    const auto add = [&](const std::string& message) {
      add_in_file(out, {file.source, file.location}, name.data(), message, name);
    };
    const Spawn* const entity = level.named(name);
    if (!seen.insert(name).second) {
      add(fmt::format("{} has a reverb already, so this one is ignored", base::in_quotes(name)));
    } else if (name == "default" || base::whole_number(name) || locations.contains(name) || has_translated_name) {
      continue;
    } else if (entity != nullptr && may_be_location(*entity)) {
      add(fmt::format("the game knows the location {} by its \"location\" key, {}", base::in_quotes(name),
                      base::in_quotes(entity->value("location"))));
    } else {
      add(fmt::format("no location is named {}{}", base::in_quotes(name),
                      did_you_mean(seen.size() > most_searches ? std::nullopt : base::nearest_name(name, locations))));
    }
  }
}

void check_reverb_unused(const LevelState& level, Findings& out) {
  if (const TextFile* const file = level.files().reverb_file()) check_reverb_names(level, *file, out);
  if (!facts::reads_reverbs(level.profile()) || level.files().map() == nullptr) return;
  const auto& graph = level.game().shared<game::MissionGraph>();
  const std::vector<const assets::GameFile*> files = graph.files_below("efxs");
  if (files.empty()) return;
  game::NameSet maps;
  for (const assets::GameFile* map : level.game().search_path().below("maps"))
    if (base::ends_ignoring_case(map->path, ".map")) maps.insert(stem_of_path(map->path));
  for (const assets::GameFile* file : files) {
    if (!base::ends_ignoring_case(file->path, ".efx") || file->replaces || maps.contains(stem_of_path(file->path)))
      continue;
    if (const TextFile* const text = graph.text_of(*file))
      add_in_file(out, {text->source, text->location, true}, text->source.start(),
                  "no map has the name of this file, so the game never reads it", "unused");
  }
}

void check_ambient_missing(const LevelState& level, Findings& out) {
  if (!facts::has_missions(level.profile())) return;
  const auto settings = std::ranges::find_if(
      level.spawns(), [](const Spawn& spawn) { return spawn.modes != 0 && spawn.inherits("atdm:location_settings"); });
  const bool has_settings = settings != level.spawns().end();
  for (const Spawn& spawn : level.spawns()) {
    const std::string_view ambient = spawn.entity.value("ambient");
    if (!spawn.is_a("idLocationEntity") || spawn.modes == 0 || ambient.empty()) continue;
    if ((has_settings && settings->find(ambient)) || level.game().sound(ambient) != nullptr) continue;
    base::Suggestion nearest(ambient);
    if (has_settings)
      for (const auto& [key, value] : settings->entity.keys())
        if (base::starts_ignoring_case(key, "snd_")) nearest.offer(key);
    const bool is_certain = level.game().is_whole() && (!has_settings || settings->keys_known());
    if (!is_certain) out.skip_in_part("to know the game's own ambients it " + base_game_needed(level));
    if (!is_certain && !(nearest.best() && is_slip_of_the_pen(ambient, *nearest.best()))) continue;
    out.add(spawn.entity, "ambient",
            has_settings ? fmt::format("the location settings, {}, have no key {}{}", describe(settings->entity),
                                       base::in_quotes(ambient), did_you_mean(nearest.best()))
                         : fmt::format("the map has no atdm:location_settings to play {}", base::in_quotes(ambient)));
  }
}

/// Null unless the map belongs to a Dark Mod mission that has the file.
const TextFile* top_file(const LevelState& level, std::string_view name) {
  if (!facts::has_missions(level.profile()) || level.files().map() == nullptr) return nullptr;
  const assets::GameFile* const file = level.game().file(name);
  return file != nullptr && file->in_mission ? level.game().shared<game::MissionGraph>().text_of(*file) : nullptr;
}

void check_map_names(const LevelState& level, const TextFile& text, const assets::NamesInFile& found, Findings& out) {
  const OtherFile file{text.source, text.location, true};
  for (const Error& fault : found.faults) add_in_file(out, file, fault);
  std::vector<std::string> maps;
  for (const assets::GameFile* map : level.game().shared<game::MissionGraph>().maps())
    maps.push_back(assets::with_extension(map->path.substr(map->path.find('/') + 1), ""));
  for (const std::string_view name : found.names) {
    const std::string bare = assets::with_extension(name, "");
    if (level.game().file("maps/" + bare + ".map") == nullptr) {
      std::optional<std::string_view> nearest = maps.size() == 1 ? std::optional<std::string_view>(maps.front())
                                                                 : base::nearest_name(stem_of_path(name), maps);
      add_in_file(out, file, name.data(),
                  fmt::format("there is no map {}{}", base::in_quotes("maps/" + bare + ".map"), did_you_mean(nearest)),
                  name);
    } else if (bare != name) {
      add_in_file(out, file, name.data(),
                  fmt::format("write {} without an extension, or the game finds no briefing", base::in_quotes(name)),
                  name)
          .severity = Severity::warning;
    }
  }
}

void check_starting_map(const LevelState& level, Findings& out) {
  if (const TextFile* const sequence = top_file(level, "tdm_mapsequence.txt")) {
    const assets::NamesInFile found = assets::parse_map_sequence(sequence->source);
    check_map_names(level, *sequence, found, out);
    if (!found.names.empty() || !found.faults.empty()) return;
  }
  if (const TextFile* const start = top_file(level, "startingmap.txt"))
    return check_map_names(level, *start, assets::parse_starting_map(start->source), out);
  // A darkmod.txt without labels only marks the folder, as in a set of prefabs.
  const TextFile* const description = top_file(level, "darkmod.txt");
  if (description != nullptr && !assets::parse_description(description->source).names.empty())
    add_in_file(out, {description->source, description->location, true}, description->source.start(),
                "there is no startingmap.txt beside this file, so the menu cannot start the mission", "no starting map")
        .severity = Severity::warning;
}

void check_description(const LevelState& level, Findings& out) {
  const TextFile* const description = top_file(level, "darkmod.txt");
  const TextFile* start = top_file(level, "startingmap.txt");
  if (start == nullptr) start = top_file(level, "tdm_mapsequence.txt");
  if (description == nullptr) {
    if (start != nullptr)
      add_in_file(out, {start->source, start->location, true}, start->source.start(),
                  "there is no darkmod.txt beside this file, so the game does not list the mission", "no description");
    return;
  }
  const OtherFile file{description->source, description->location, true};
  const assets::NamesInFile found = assets::parse_description(description->source);
  for (const Error& fault : found.faults) add_in_file(out, file, fault);
  const auto is_title = [](std::string_view label) { return base::same_ignoring_case(label, "Title:"); };
  if (start != nullptr && found.faults.empty() && std::ranges::none_of(found.names, is_title))
    add_in_file(out, file, file.source.start(),
                "there is no Title: line, so the mission has no name in the game's list", "no title");
}

}  // namespace

Rules mission_file_rules() {
  constexpr Needs of_level{.whole_map = true}, of_sound_level{.sound_syntax = true, .whole_map = true};
  return {
      {.id = "starting-map-invalid",
       .severity = Severity::error,
       .summary = "`startingmap.txt` or `tdm_mapsequence.txt` names no map of the mission",
       .why =
           "The Dark Mod cannot start the mission. It takes the whole of `startingmap.txt` for the name, so a byte "
           "order mark or a second line breaks it. A sequence takes its place, with lines such as `Mission 1: name`. "
           "It is a warning if the mission has neither file.",
       .remedy = "Write the map's name as it is below `maps/`, without `.map`.",
       .needs = of_level,
       .check = check_starting_map},
      {.id = "description-invalid",
       .summary = "`darkmod.txt` is missing, or is read otherwise than it is meant",
       .why = "The game knows `Title:`, `Description:`, `Author:`, `Required TDM Version:` and `Mission 1 Title:`, and "
              "each value runs to the next of them. A line that joins the description or the author is not flagged.",
       .remedy = "Start the file with a `Title:` line, and spell the labels as the game does.",
       .needs = of_level,
       .check = check_description},
      {.id = "reverb-invalid",
       .summary = "The game cannot read the map's `.efx` file",
       .why =
           "The Dark Mod drops the reverb, or all from there on. In Doom 3 it is an error, since the map does not load "
           "where reverbs are on.",
       .remedy = "Correct the file.",
       .needs = of_level,
       .check = check_reverb_invalid},
      {.id = "reverb-unused",
       .summary = "A reverb names no location, or an `.efx` file no map",
       .why =
           "The game looks in `efxs/<map>.efx` for the number of the player's area, then for the location's `location` "
           "key or else its name, in exact case, and then for `default`.",
       .remedy = "Correct the name, or delete the reverb.",
       .needs = of_sound_level,
       .check = check_reverb_unused},
      {.id = "ambient-missing",
       .summary = "A location's `ambient` names no key of the location settings",
       .why = "In The Dark Mod it names a `snd_*` key of the `atdm:location_settings` entity, and that key names the "
              "sound. Without it the location is silent. The name of a sound shader is not flagged. Without the base "
              "game, only a near miss of one of the entity's keys is.",
       .remedy = "Correct the name, or add the key to the settings.",
       .needs = of_sound_level,
       .check = check_ambient_missing},
  };
}

}  // namespace d3map::lint
