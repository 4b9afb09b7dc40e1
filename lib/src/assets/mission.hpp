// Works out from where a map lies which mission and which game it belongs to.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "d3map/profile.hpp"

namespace d3map::assets {

struct ProfileClue {
  Profile profile = Profile::doom3;
  /// To follow "from" in a log, such as "the darkmod.txt in keep".
  std::string reason;
};

struct Mission {
  /// The folder that holds maps/, def/ and the rest, or a pk4 on its own. Empty if the map belongs to none.
  std::filesystem::path root;
  /// The base game's folders, lowest priority first, if the mission lies within an install.
  std::vector<std::filesystem::path> install;
  std::optional<ProfileClue> profile;
};

/// `path` is a map file, or the pk4 that holds the map.
Mission find_mission(const std::filesystem::path& path);

/// What the names of the files in a game folder or pk4 give away.
std::optional<ProfileClue> profile_of(const std::filesystem::path& root);

}  // namespace d3map::assets
