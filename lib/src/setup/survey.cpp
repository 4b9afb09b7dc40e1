#include "setup/survey.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "assets/game_finder.hpp"
#include "base/os.hpp"
#include "base/paths.hpp"
#include "format/reader.hpp"
#include "level/sources.hpp"
#include "setup/installs.hpp"

namespace d3map::setup {
namespace {

namespace fs = std::filesystem;

std::string listed(const std::vector<fs::path>& folders) {
  std::string text;
  for (const fs::path& folder : folders) text.append(text.empty() ? "" : " and ").append(base::path_text(folder));
  return text;
}

bool has_stock_archives(const fs::path& folder) {
  return base::id_of_file(folder / "pak000.pk4") || base::id_of_file(folder / "pak001.pk4") ||
         base::id_of_file(folder / "tdm_base01.pk4");
}

class Surveyor {
 public:
  Surveyor(const fs::path& folder, std::span<const MapSource> maps, const config::Settings& settings,
           const ProjectOptions& options)
      : folder_(folder),
        maps_(maps),
        settings_(settings),
        options_(options),
        named_(options.games.empty() ? settings.games : options.games) {
    std::map<fs::path, assets::Mission> by_folder;
    for (const MapSource& map : maps)
      if (!by_folder.contains(map.file.parent_path()))
        by_folder[map.file.parent_path()] = assets::find_mission(map.file);
    for (const auto& [parent, mission] : by_folder)
      if (!mission.root.empty()) missions_.push_back(mission);
  }

  Result<Survey> run() && {
    for (const assets::Mission& mission : missions_)
      if (!lies_within(mission.root, folder_))
        return Error{"this is a part of a mission: set up its top folder, " + base::path_text(mission.root),
                     base::path_text(folder_)};
    if (const Status usable = assets::GameFinder().check({.folders = named_}); !usable) return usable.error();
    choose_profile();
    if (!result_.profile || !options_.catalog.empty()) return std::move(result_);
    if (!named_.empty()) {
      take_named_game();
    } else if (!take_surrounding_install() && !take_own_game()) {
      take_known_install();
    }
    return std::move(result_);
  }

 private:
  /// By profile, the first reason to think so. Folders are surer than the content of maps.
  std::map<Profile, std::string> profile_clues() const {
    if (options_.profile) return {{*options_.profile, "--profile"}};
    if (settings_.profile) return {{*settings_.profile, base::path_text(settings_.file)}};
    std::map<Profile, std::string> clues;
    for (const assets::Mission& mission : missions_)
      if (mission.profile) clues.emplace(mission.profile->profile, mission.profile->reason);
    if (!clues.empty()) return clues;
    for (const fs::path& game : named_)
      if (const std::optional<assets::ProfileClue> clue = assets::profile_of(game))
        return {{clue->profile, clue->reason}};
    for (const MapSource& map : maps_) {
      Result<base::Bytes> bytes = level::read_source(map);
      if (!bytes) continue;
      const format::Reading reading = format::read_leniently(std::move(*bytes), map.name);
      if (!reading.profile_reason.empty())
        clues.emplace(reading.map.profile(), reading.profile_reason + " in " + map.name);
    }
    return clues;
  }

  void choose_profile() {
    const std::map<Profile, std::string> clues = profile_clues();
    if (clues.empty()) {
      result_.profile = Profile::doom3;
      return say("Profile: doom3, as nothing points to another.");
    }
    std::string reasons;
    for (const auto& [profile, reason] : clues)
      reasons += fmt::format("{}{}, from {}", reasons.empty() ? "" : "; ", to_string(profile), reason);
    if (clues.size() > 1) return say(fmt::format("The maps seem to be for different games: {}.", reasons));
    result_.profile = clues.begin()->first;
    say(fmt::format("Profile: {}.", reasons));
  }

  std::shared_ptr<const assets::Game> game_of(std::vector<fs::path> folders, fs::path mission, bool declared) const {
    return std::make_shared<const assets::Game>(assets::GameSources{.profile = *result_.profile,
                                                                    .folders = std::move(folders),
                                                                    .mission = std::move(mission),
                                                                    .declared_whole = declared});
  }

  bool is_declared_whole() const { return options_.whole_game || settings_.whole_game; }

  void take_named_game() {
    std::vector<fs::path> folders;
    for (const fs::path& named : named_) {
      // Users often name the folder of the program, which has the game's folder in it.
      const std::vector<fs::path> inner = game_folders(named, *result_.profile);
      if (inner.empty()) folders.push_back(named);
      folders.insert(folders.end(), inner.begin(), inner.end());
    }
    const auto is_own = [&](const fs::path& game) { return lies_within(game, folder_) && !has_stock_archives(game); };
    const std::shared_ptr<const assets::Game> game = game_of(folders, {}, is_declared_whole());
    if (std::ranges::all_of(folders, is_own)) {
      result_.own_game = folders;
    } else {
      result_.install = game;
    }
    say(fmt::format("Game: {}, from {}.", listed(folders), options_.games.empty() ? "d3map.toml" : "--game"));
    if (!game->is_whole())
      say(fmt::format("It does not count as a whole game, since {}. --whole-game says that it is one.",
                      game->shortfall()));
  }

  bool take_surrounding_install() {
    return std::ranges::any_of(missions_, [&](const assets::Mission& mission) {
      return take_if_whole(mission.install, "the place of the mission");
    });
  }

  bool take_own_game() {
    if (missions_.empty()) return false;
    const fs::path& root = missions_.front().root;
    const std::shared_ptr<const assets::Game> game = game_of({}, root, is_declared_whole());
    if (!game->is_whole()) {
      result_.own_game_options = game->options_to_be_whole();
      return false;
    }
    result_.own_game = {root};
    say(fmt::format("Game: {}, which is a whole game itself.", base::path_text(root)));
    return true;
  }

  void take_known_install() {
    for (const Install& install : known_installs())
      if (install.profile.value_or(*result_.profile) == result_.profile &&
          take_if_whole(game_folders(install.root, *result_.profile), install.source))
        return;
    say("No game was found around the mission, in DarkRadiant's settings, or where Steam and GOG install.");
  }

  bool take_if_whole(const std::vector<fs::path>& folders, std::string_view source) {
    if (folders.empty()) return false;
    const std::shared_ptr<const assets::Game> game = game_of(folders, {}, is_declared_whole());
    if (!game->is_whole()) {
      say(fmt::format("Passed over {}, from {}, since {}.", listed(folders), source, game->shortfall()));
      return false;
    }
    result_.install = game;
    say(fmt::format("Game: {}, from {}.", listed(folders), source));
    return true;
  }

  void say(std::string sentence) {
    if (std::ranges::count(result_.found, sentence) == 0) result_.found.push_back(std::move(sentence));
  }

  const fs::path& folder_;
  std::span<const MapSource> maps_;
  const config::Settings& settings_;
  const ProjectOptions& options_;
  const std::vector<fs::path>& named_;
  std::vector<assets::Mission> missions_;
  Survey result_;
};

}  // namespace

Result<Survey> survey(const fs::path& folder, std::span<const MapSource> maps, const config::Settings& settings,
                      const ProjectOptions& options) {
  return Surveyor(folder, maps, settings, options).run();
}

bool lies_within(const fs::path& path, const fs::path& folder) {
  std::error_code error;
  const fs::path below = fs::relative(path, folder, error);
  return !error && !below.empty() && *below.begin() != "..";
}

}  // namespace d3map::setup
