// Loads each map together with what the options and its surroundings say about it.
#pragma once

#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "assets/game_finder.hpp"
#include "common/inputs.hpp"
#include "common/options.hpp"
#include "config/config_file.hpp"
#include "d3map/scene.hpp"
#include "format/reader.hpp"

namespace d3map::tools {

struct LoadedMap {
  format::Reading reading;
  /// Never null, and shared by the maps of one mission.
  std::shared_ptr<const assets::Game> game;
  /// For -v, to be logged in the order of the inputs.
  std::vector<std::string> details;
  /// From the map's d3map.toml.
  config::Settings settings;

  Map& map() { return reading.map; }
  const Map& map() const { return reading.map; }
  /// With the game's models.
  Scene scene() const;
  /// What was worked out for the map, unless the game passed a limit meanwhile.
  template <typename T>
  Result<T> unless_past_limit(Result<T> result) const {
    if (const Status whole = game->status(); !whole) return Error{whole.error().message, map().path()};
    return result;
  }
};

/// Each option takes the place of the setting of its name.
assets::GameChoice game_choice(const CommonOptions& options, const config::Settings& settings = {});

/// Any thread may load through it.
class Workspace {
 public:
  explicit Workspace(const CommonOptions& options) : options_(options), configs_(options.config) {}

  const CommonOptions& options() const { return options_; }
  /// Without the maps that a search found and the configuration excludes.
  std::vector<Input> inputs() const;
  Result<config::Settings> settings(const Input& input) const;
  /// Fails if a configuration, game or catalog cannot be used, as every load then would.
  Status check() const;
  /// Fails at the first syntax error.
  Result<LoadedMap> load(const Input& input) const;
  /// Fails only if there is nothing to read; syntax errors are in the reading.
  Result<LoadedMap> load_leniently(const Input& input) const;

 private:
  const CommonOptions& options_;
  mutable config::ConfigFinder configs_;
  mutable assets::GameFinder games_;
  mutable std::mutex mutex_;
  mutable std::set<const assets::Game*> games_checked_;
};

}  // namespace d3map::tools
