#include "assets/game_finder.hpp"

#include <algorithm>

#include "assets/archive.hpp"
#include "assets/catalog.hpp"
#include "base/paths.hpp"

namespace d3map::assets {

namespace fs = std::filesystem;

const Result<std::shared_ptr<const Catalog>>& GameFinder::catalog(const fs::path& path) {
  return catalogs_.get(base::path_text(path), [&]() -> Result<std::shared_ptr<const Catalog>> {
    if (path.empty()) return std::shared_ptr<const Catalog>();
    Result<Catalog> read = read_catalog(path);
    if (!read) return read.error();
    return std::make_shared<const Catalog>(*std::move(read));
  });
}

Status GameFinder::check(const GameChoice& choice) {
  for (const fs::path& folder : choice.folders) {
    std::error_code error;
    if (!fs::exists(folder, error))
      return Error{.message = "there is no such game folder", .path = base::path_text(folder)};
    if (!fs::is_directory(folder, error) && !is_archive_path(folder))
      return Error{.message = "a game is a folder or a pk4; for a catalog use --catalog",
                   .path = base::path_text(folder)};
  }
  const auto& read = catalog(choice.catalog);
  return read ? Status(success) : read.error();
}

std::optional<ProfileClue> GameFinder::clue_in(const GameChoice& choice) {
  for (const fs::path& folder : choice.folders)
    if (const auto& clue = folder_clues_.get(base::path_text(folder), [&] { return profile_of(folder); })) return clue;
  if (const auto& read = *catalog(choice.catalog)) return ProfileClue{read->profile, "the catalog"};
  return std::nullopt;
}

std::shared_ptr<const Game> GameFinder::shared(GameSources sources) {
  constexpr std::size_t games_kept = 4;
  const std::lock_guard lock(mutex_);
  const auto found = std::ranges::find_if(games_, [&](const auto& game) { return game->sources() == sources; });
  if (found != games_.end()) {
    games_.splice(games_.begin(), games_, found);
  } else {
    games_.push_front(std::make_shared<const Game>(std::move(sources)));
    if (games_.size() > games_kept) games_.pop_back();
  }
  return games_.front();
}

Result<FoundGame> GameFinder::find(const fs::path& map, const GameChoice& choice, Profile fallback) {
  if (const Status status = check(choice); !status) return status.error();
  // Maps that lie side by side have one mission.
  const std::string place =
      map.empty() || is_archive_path(map) ? base::path_text(map) : base::path_text(map.parent_path()) + "/";
  const Mission& mission = missions_.get(place, [&] { return map.empty() ? Mission{} : find_mission(map); });

  std::optional<ProfileClue> clue = choice.profile ? ProfileClue{*choice.profile} : mission.profile;
  if (!clue) clue = clue_in(choice);
  if (!clue) clue = ProfileClue{fallback};
  const bool game_is_named = !choice.folders.empty() || !choice.catalog.empty();
  return FoundGame{shared({.profile = clue->profile,
                           .catalog = *catalog(choice.catalog),
                           .folders = game_is_named ? choice.folders : mission.install,
                           .mission = mission.root,
                           .declared_whole = choice.is_whole}),
                   clue->reason};
}

}  // namespace d3map::assets
