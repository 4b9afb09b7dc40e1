#include "common/workspace.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/log.hpp"
#include "spatial/scene_state.hpp"

namespace d3map::tools {
namespace {

std::string describe(const assets::Game& game) {
  if (game.completeness() == assets::Completeness::nothing) return "no game data";
  const assets::GameSources& sources = game.sources();
  std::string text = "game data from";
  if (sources.catalog) text += " the catalog,";
  for (const std::filesystem::path& folder : sources.folders) text += " " + folder.generic_string() + ",";
  if (!sources.mission.empty()) text += " the mission " + sources.mission.generic_string() + ",";
  return text + (game.is_whole() ? " a whole game" : " not a whole game: " + game.shortfall());
}

bool is_read_for(const config::Settings& settings, const std::string& path) {
  const auto is_it = [&](const std::filesystem::path& file) {
    std::error_code ignored;
    return !file.empty() && !path.empty() && std::filesystem::equivalent(file, path, ignored);
  };
  return is_it(settings.file) || is_it(settings.catalog) || is_it(settings.baseline) ||
         std::ranges::any_of(settings.scripts, is_it);
}

/// Else its models and classes would just seem to be absent.
void warn_of_unreadable_files(const assets::Game& game) {
  std::vector<Error> unreadable(game.file_warnings().begin(), game.file_warnings().end());
  std::erase_if(unreadable, [](const Error& warning) { return warning.line != 0; });
  if (unreadable.empty()) return;
  if (unreadable.size() > 1)
    unreadable[0].message += fmt::format(" (and {} more of the game's files)", unreadable.size() - 1);
  log_warning(unreadable[0]);
}

}  // namespace

assets::GameChoice game_choice(const CommonOptions& options, const config::Settings& settings) {
  assets::GameChoice choice{settings.profile, settings.games, settings.catalog};
  if (options.profile) choice.profile = options.profile;
  if (!options.games.empty()) choice.folders.assign(options.games.begin(), options.games.end());
  if (!options.catalog.empty()) choice.catalog = options.catalog;
  return choice;
}

std::vector<Input> Workspace::inputs() const {
  std::vector<Input> inputs = collect_inputs(options_.inputs);
  std::erase_if(inputs, [&](const Input& input) {
    const Result<config::ConfigFile> file = configs_.find(input.file_on_disk());
    if (options_.force_exclude && !input.error && !input.file.empty() && !is_map_name(input.file.filename().string()))
      return true;
    return (input.found || options_.force_exclude) && file && file->excludes(input.file, input.relative);
  });
  return inputs;
}

Result<config::Settings> Workspace::settings(const Input& input) const {
  const Result<config::ConfigFile> file = configs_.find(input.file_on_disk());
  if (!file) return file.error();
  return file->settings_for(input.file);
}

Status Workspace::check() const {
  if (Status usable = games_.check(game_choice(options_)); !usable) return usable;
  for (const Input& input : inputs()) {
    const Result<config::Settings> found = settings(input);
    if (!found) return found.error();
    if (is_read_for(*found, options_.output)) return Error{"the output would replace an input", options_.output};
    if (const Status usable = games_.check(game_choice(options_, *found)); !usable) {
      Error error = usable.error();
      error.message += fmt::format(" (named in {})", found->file.generic_string());
      return error;
    }
  }
  return success;
}

Scene LoadedMap::scene() const { return spatial::Access::scene(map(), game.get()); }

Result<LoadedMap> Workspace::load_leniently(const Input& input) const {
  const Result<config::Settings> configured = settings(input);
  if (!configured) return configured.error();
  Result<base::Bytes> bytes = input.read();
  if (!bytes) return bytes.error();
  LoadedMap loaded{format::read_leniently(std::move(*bytes), input.name)};
  loaded.settings = *configured;
  const std::string settings_file = configured->file.generic_string();
  if (!settings_file.empty()) loaded.details.push_back(input.name + ": settings from " + settings_file);

  Result<assets::FoundGame> found =
      games_.find(input.file_on_disk(), game_choice(options_, *configured), loaded.map().profile());
  if (!found) return found.error();
  loaded.game = found->game;
  if (!game_choice(options_, *configured).folders.empty()) {
    std::unique_lock lock(mutex_);
    const bool is_new = games_checked_.insert(loaded.game.get()).second;
    lock.unlock();
    if (is_new) warn_of_unreadable_files(*loaded.game);
  }
  loaded.map().set_profile(loaded.game->profile());

  std::string reason = options_.profile ? "--profile" : configured->profile ? settings_file : found->profile_reason;
  if (reason.empty()) reason = loaded.reading.profile_reason;
  loaded.details.push_back(fmt::format("{}: profile {}, {}", input.name, to_string(loaded.map().profile()),
                                       reason.empty() ? "as nothing points to another" : "from " + reason));
  if (options_.verbose) loaded.details.push_back(input.name + ": " + describe(*loaded.game));
  return loaded;
}

Result<LoadedMap> Workspace::load(const Input& input) const {
  Result<LoadedMap> loaded = load_leniently(input);
  if (loaded && !loaded->reading.errors.empty()) return loaded->reading.errors.front();
  return loaded;
}

}  // namespace d3map::tools
