#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>

#include "base/bytes.hpp"
#include "config/settings.hpp"

namespace d3map::config {

/// A d3map.toml that has been read and checked.
class ConfigFile {
 public:
  /// Holds the defaults.
  ConfigFile() = default;
  /// Relative paths in the text start at the folder of `path`.
  static Result<ConfigFile> parse(base::Bytes bytes, const std::filesystem::path& path);

  /// An empty path stands for a map that no override applies to.
  Settings settings_for(const std::filesystem::path& map) const;
  /// Whether a search passes over the map. `below_search` is its path from the folder that was searched.
  bool excludes(const std::filesystem::path& map, const std::filesystem::path& below_search) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

/// Finds the configuration of each map, and reads each file once. Any thread may use it.
class ConfigFinder {
 public:
  /// `chosen` applies to every map, unless it is empty.
  explicit ConfigFinder(std::filesystem::path chosen) : chosen_(std::move(chosen)) {}

  /// The nearest d3map.toml in the map's folder or above it. For an empty path, from the working directory.
  Result<ConfigFile> find(const std::filesystem::path& map);

 private:
  std::filesystem::path chosen_;
  std::mutex mutex_;
  std::map<std::filesystem::path, std::filesystem::path> file_of_folder_;
  std::map<std::filesystem::path, Result<ConfigFile>> files_;
};

/// The map's path from the folder of a file such as the configuration or a baseline, with forward slashes.
std::string path_from_folder_of(const std::filesystem::path& file, const std::filesystem::path& map);

}  // namespace d3map::config
