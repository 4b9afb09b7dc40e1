#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_set>

#include "base/escape.hpp"
#include "base/numbers.hpp"
#include "base/profile_facts.hpp"
#include "base/text.hpp"
#include "lint/asset_uses.hpp"
#include "lint/mission_walk.hpp"

namespace d3map::lint {
namespace {

/// The declarations and files that a use makes the engine read.
struct Sources {
  std::vector<const assets::Asset*> assets;
  std::vector<const assets::GameFile*> files;
  /// How the map and the declarations spell those that they name.
  std::vector<std::string_view> spellings;
};

Sources sources_of(const AssetUse& use, const assets::Game& game) {
  Sources sources{.spellings = {use.name}};
  if (use.kind == AssetKind::entity_class) {
    if (const assets::EntityClass* found = game.entity_class(use.name))
      sources.assets.assign(found->lineage().begin(), found->lineage().end());
  } else if (use.kind == AssetKind::material) {
    const assets::Material& material = game.material(use.name);
    sources.assets = {&material};
    for (const std::string& image : material.images) sources.files.push_back(game.image_file(image));
    sources.spellings.insert(sources.spellings.end(), material.images.begin(), material.images.end());
  } else if (use.kind == AssetKind::model) {
    sources.assets = {game.model(use.name)};
    if (base::ends_ignoring_case(use.name, ".prt")) sources.assets = {game.particle(use.name)};
  } else if (use.kind == AssetKind::skin) {
    sources.assets = {game.skin(use.name)};
  } else if (const assets::Sound* sound = game.sound(use.name)) {
    sources.assets = {sound};
    for (const std::string& sample : sound->samples) sources.files.push_back(game.sample_file(sample));
    sources.spellings.insert(sources.spellings.end(), sound->samples.begin(), sound->samples.end());
  } else {
    sources.files = {game.sample_file(use.name)};
  }
  std::erase(sources.assets, nullptr);
  for (const assets::Asset* asset : sources.assets) sources.files.push_back(game.file(asset->file));
  std::erase(sources.files, nullptr);
  return sources;
}

void for_each_first_use(const LevelState& level, base::FunctionRef<void(const AssetUse&, const Sources&)> visit) {
  std::set<std::pair<AssetKind, std::string_view>> seen;
  for (const AssetUse& use : level.shared<AssetUses>().all())
    if (seen.emplace(use.kind, use.name).second) visit(use, sources_of(use, level.game()));
}

/// The path up to the last folder with capitals.
std::string_view folder_to_rename(std::string_view path) {
  const std::string_view folders = path.substr(0, path.rfind('/'));
  return folders.substr(0, folders.find('/', folders.find_last_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ")));
}

void check_asset_case(const LevelState& level, Findings& out) {
  std::unordered_set<std::string_view> reported;
  for_each_first_use(level, [&](const AssetUse& use, const Sources& sources) {
    for (const assets::GameFile* file : sources.files) {
      const std::string_view folder = folder_to_rename(file->path);
      const auto spells_folder = [&](std::string_view name) { return name.starts_with(folder); };
      if (!file->windows_only ||
          (facts::keeps_case_of_folders(level.profile()) && std::ranges::any_of(sources.spellings, spells_folder)))
        continue;
      if (!reported.insert(folder).second) continue;
      Draft& finding = use.report(out, fmt::format("{} is not found on Linux, because the folder {} has capitals",
                                                   base::in_quotes(file->path), base::in_quotes(folder)));
      finding.remedy = fmt::format("Rename the folder to {}.", base::in_quotes(base::to_lower(folder)));
      finding.cause = folder;
      finding.identified_by_cause = true;
    }
  });
}

void point_at(Draft& finding, const Error& fault, const assets::Game& game) {
  const assets::GameFile* const file = game.file(fault.path);
  finding.cause = fault.path + ": " + fault.message;
  finding.identified_by_cause = true;
  if (file != nullptr && !file->in_mission) return;
  finding.place_at(fault);
  if (file == nullptr) return;
  finding.path = file->location;
  const assets::TextFile* const text = fault.line == 0 ? nullptr : game.shared<game::MissionGraph>().text_of(*file);
  if (text != nullptr) finding.other_source = &text->source;
}

void check_asset_broken(const LevelState& level, Findings& out) {
  const assets::Game& game = level.game();
  for (const Error& warning : game.file_warnings())
    if (const assets::GameFile* file = game.file(warning.path); file == nullptr || file->in_mission)
      point_at(out.add_to_map(warning.message), warning, game);

  std::unordered_set<std::string> reported;
  for_each_first_use(level, [&](const AssetUse& use, const Sources& sources) {
    for (const assets::Asset* asset : sources.assets) {
      if (!asset->fault || !reported.insert(to_string(*asset->fault)).second) continue;
      // A fault in the base game is shown in the map, where it has the same place with a catalog as with an install.
      const Error& fault = *asset->fault;
      const std::string cause = is_in_mission(game, fault.path) ? fault.message : to_string(fault);
      point_at(use.report(out, fmt::format("{} is broken: {}", use.subject(), cause)), fault, game);
    }
  });
  for (const Visit& visit : level.shared<MissionWalk>().reach().visits()) {
    if (visit.edges == nullptr || visit.thing.file == nullptr) continue;
    for (const Error& fault : visit.edges->faults) {
      if (!reported.insert(to_string(fault)).second) continue;
      const std::string subject =
          fmt::format("the {} {} is broken: ", to_string(visit.thing.kind()), base::in_quotes(visit.thing.name()));
      Draft& finding = out.add_to_map((visit.thing.declaration != nullptr ? subject : "") + fault.message);
      finding.is_of_mission = visit.is_of_mission;
      point_at(finding, fault, game);
    }
  }
}

/// Nothing if the absent base game would have the answer.
std::optional<double> distance_of(const Spawn& spawn, std::string_view key, const assets::Sound* sound,
                                  double assets::Sound::* in_shader) {
  if (const double own = base::leading_number(spawn.value(key)); own != 0) return own;
  if (sound == nullptr || !(spawn.find(key) || spawn.keys_known())) return std::nullopt;
  return sound->*in_shader;
}

void check_speaker_range(const LevelState& level, Findings& out) {
  const assets::Game& game = level.game();
  const assets::Sound plain_sample;
  for (const Spawn& spawn : level.spawns()) {
    const bool sets_min = spawn.entity.find("s_mindistance").has_value();
    const bool sets_distance = sets_min || spawn.entity.find("s_maxdistance");
    const std::string_view shader = spawn.value("s_shader");
    if (spawn.modes == 0 || (!sets_distance && shader.empty())) continue;
    const assets::Sound* sound = game.sound(shader);
    if (!sets_distance && (sound == nullptr || !is_in_mission(game, sound->file))) continue;
    if (sound == nullptr && game.is_whole() && game.sample_file(shader) != nullptr) sound = &plain_sample;

    const std::optional<double> min = distance_of(spawn, "s_mindistance", sound, &assets::Sound::min_distance);
    const std::optional<double> max = distance_of(spawn, "s_maxdistance", sound, &assets::Sound::max_distance);
    if (!(min && max) && !shader.empty() && !game.is_whole()) out.skip(base_game_needed(level));
    if (!min || !max || *min <= *max) continue;
    out.add(spawn.entity,
            sets_min        ? "s_mindistance"
            : sets_distance ? "s_maxdistance"
                            : "s_shader",
            fmt::format("the sound's minimum distance, {} m, is above its maximum, {} m", base::rounded(*min),
                        base::rounded(*max)));
  }
}

}  // namespace

Rules faulty_asset_rules() {
  return {
      {.id = "asset-broken",
       .severity = Severity::warning,
       .summary = "The engine cannot read a declaration or model that the map uses, or one of the mission's files",
       .why = "A broken declaration is replaced by a default: a class loses all its keys, and a material stops "
              "sealing. A word that is left over at the end of a skin or class costs only itself. A stray or missing "
              "brace costs the declarations after it. Faults in the mission's files are "
              "shown in those files. A broken asset that neither the map nor the game reaches is not flagged; `d3index "
              "-v` lists "
              "them all.",
       .remedy = "Correct the file.",
       .check = check_asset_broken},
      {.id = "asset-case",
       .severity = Severity::warning,
       .summary = "An asset is found on Windows, but not on Linux",
       .why = "The engine asks for folders in lower case, so on Linux it cannot reach a loose file below a folder with "
              "capitals. The case of file names, of anything in a pk4 and of names in the map does not matter, and is "
              "not flagged. With RBDOOM, nor is a path that is spelt as on disk. Each folder is reported once.",
       .remedy = "Rename the folder in lower case.",
       .check = check_asset_case},
      {.id = "speaker-range",
       .severity = Severity::warning,
       .summary = "A sound's minimum distance is above its maximum",
       .why = "The engine does not check, and the sound cannot fade between the two. Distances are in metres. Where "
              "`s_mindistance` or `s_maxdistance` is 0 or absent the sound shader's counts, and the rule is listed "
              "as skipped if that needs the base game.",
       .remedy = "Lower `s_mindistance` or raise `s_maxdistance`.",
       .check = check_speaker_range},
  };
}

}  // namespace d3map::lint
