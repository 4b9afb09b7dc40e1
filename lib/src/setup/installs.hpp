// Where this machine may have a game installed.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "d3map/profile.hpp"

namespace d3map::setup {

struct Install {
  /// The folder of the game's program.
  std::filesystem::path root;
  /// To follow "from" in a sentence, such as "DarkRadiant's settings".
  std::string source;
  /// If the source tells which game it is.
  std::optional<Profile> profile;
};

/// Existing folders, the likeliest first: from DarkRadiant's settings, Steam, GOG, and the usual places.
std::vector<Install> known_installs();

/// The folders that the game mounts, the later one with priority. Empty if `root` is no install of this game.
std::vector<std::filesystem::path> game_folders(const std::filesystem::path& root, Profile profile);

}  // namespace d3map::setup
