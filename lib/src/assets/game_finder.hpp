#pragma once

#include <filesystem>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "assets/game.hpp"
#include "assets/mission.hpp"
#include "base/lazy.hpp"

namespace d3map::assets {

/// What the user said about the game. With neither folders nor a catalog, an install around the mission is used.
struct GameChoice {
  std::optional<Profile> profile;
  /// Folders or pk4s; the later one has priority.
  std::vector<std::filesystem::path> folders;
  std::filesystem::path catalog;
  bool is_whole = false;
};

struct FoundGame {
  std::shared_ptr<const Game> game;
  /// Why it has its profile. Empty if that was chosen, or is the fallback.
  std::string profile_reason;
};

/// Gives each map its Game, one shared by the maps of a mission. Any thread may use it.
class GameFinder {
 public:
  /// Fails if a folder does not exist or the catalog cannot be read.
  Status check(const GameChoice& choice);
  /// `map` is a map file, the pk4 that holds it, or empty. `fallback` applies if no folder gives the profile away.
  Result<FoundGame> find(const std::filesystem::path& map, const GameChoice& choice, Profile fallback);

 private:
  const Result<std::shared_ptr<const Catalog>>& catalog(const std::filesystem::path& path);
  std::optional<ProfileClue> clue_in(const GameChoice& choice);
  std::shared_ptr<const Game> shared(GameSources sources);

  base::LazyByName<Result<std::shared_ptr<const Catalog>>> catalogs_;
  base::LazyByName<Mission> missions_;
  base::LazyByName<std::optional<ProfileClue>> folder_clues_;
  std::mutex mutex_;
  /// The latest first. Only a few are kept, since each holds an install's declarations.
  std::list<std::shared_ptr<const Game>> games_;
};

}  // namespace d3map::assets
