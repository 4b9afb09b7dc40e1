// What a folder's maps are made for, and where that game is.
#pragma once

#include "assets/game.hpp"
#include "config/settings.hpp"
#include "d3map/level.hpp"

namespace d3map::setup {

struct Survey {
  /// Nothing if the maps are for different games.
  std::optional<Profile> profile;
  /// The base game without the mission, to make a catalog of. Null if there is none to be had.
  std::shared_ptr<const assets::Game> install;
  /// The game's folders, if the project holds them itself. It then needs no catalog.
  std::vector<std::filesystem::path> own_game;
  /// The options that would make the project count as its own game, if it looks like one.
  std::string own_game_options;
  /// Sentences for the user.
  std::vector<std::string> found;
};

/// `settings` are those of the folder's d3map.toml, and `options` override them.
Result<Survey> survey(const std::filesystem::path& folder, std::span<const MapSource> maps,
                      const config::Settings& settings, const ProjectOptions& options);

/// Whether the path is the folder, or lies below it.
bool lies_within(const std::filesystem::path& path, const std::filesystem::path& folder);

}  // namespace d3map::setup
