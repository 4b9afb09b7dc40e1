#pragma once

#include <set>

#include "assets/game_finder.hpp"
#include "base/os.hpp"
#include "config/config_file.hpp"
#include "level/level_state.hpp"

namespace d3map::level {

struct ProjectState : std::enable_shared_from_this<ProjectState> {
  explicit ProjectState(ProjectOptions chosen) : options(std::move(chosen)), configs(options.config) {}

  Result<config::Settings> settings_for(const MapSource& source);
  /// The settings' game, unless the options name another.
  assets::GameChoice game_choice(const config::Settings& settings) const;

  /// Has check_output() keep these files, and those that the map is read from or with, from being replaced.
  void protect(const std::vector<std::filesystem::path>& files);
  void protect(const MapSource& source, const config::Settings& settings);
  Status check_output(const std::filesystem::path& file, Project::Output kind);

  const ProjectOptions options;
  config::ConfigFinder configs;
  assets::GameFinder games;
  Cache cache;

  std::mutex mutex;
  std::set<const assets::Game*> games_seen;
  std::set<base::FileId> inputs;
};

}  // namespace d3map::level
