#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace d3map::doomscript {

/// How a compilation gets at files. Paths start at the game's root and have forward slashes.
struct ScriptFiles {
  /// A file's bytes as they are saved.
  std::function<std::optional<std::string>(const std::string& path)> read;
  /// Optional. Whether the game has a file that `read` cannot give, as with a catalog. Including it is no error, and
  /// unknown names are none from there on.
  std::function<bool(const std::string& path)> exists;
  /// Optional. The paths of the scripts in a folder and below it, for the Dark Mod's wildcard includes.
  std::function<std::vector<std::string>(const std::string& folder)> list;
};

}  // namespace d3map::doomscript
