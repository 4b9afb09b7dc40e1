#include <fmt/format.h>

#include <algorithm>

#include "assets/archive.hpp"
#include "base/file_change.hpp"
#include "base/paths.hpp"
#include "format/sidecar.hpp"
#include "level/loading.hpp"
#include "level/project_state.hpp"
#include "level/sources.hpp"
#include "scene/storage.hpp"

namespace d3map {
namespace {

/// Else its models and classes would just seem to be absent.
void warn_of_unreadable_files(const assets::Game& game, level::ProjectState& state) {
  if (const std::lock_guard lock(state.mutex); !state.options.on_warning || !state.games_seen.insert(&game).second)
    return;
  std::vector<Error> unreadable(game.file_warnings().begin(), game.file_warnings().end());
  std::erase_if(unreadable, [](const Error& warning) { return warning.line != 0; });
  if (unreadable.size() > 1)
    unreadable[0].message += fmt::format(" (and {} more of the game's files)", unreadable.size() - 1);
  if (!unreadable.empty()) state.options.on_warning(unreadable[0]);
}

/// A failure is only a warning here: the map can be read all the same, and saving it would fail in the same way.
void undo_interrupted_save(const MapSource& source, const ProjectOptions& options) {
  if (source.error || source.own_file().empty()) return;
  const Result<std::optional<Error>> undone = base::undo_interrupted_change(source.file);
  const std::optional<Error> warning = undone ? *undone : undone.error();
  if (warning && options.on_warning) options.on_warning(*warning);
}

}  // namespace

Result<config::Settings> level::ProjectState::settings_for(const MapSource& source) {
  const Result<config::ConfigFile> file = configs.find(source.file_on_disk());
  if (!file) return file.error();
  return file->settings_for(source.file);
}

assets::GameChoice level::ProjectState::game_choice(const config::Settings& settings) const {
  return {options.profile ? options.profile : settings.profile, options.games.empty() ? settings.games : options.games,
          options.catalog.empty() ? settings.catalog : options.catalog, options.whole_game || settings.whole_game};
}

void level::ProjectState::protect(const std::vector<std::filesystem::path>& files) {
  const std::lock_guard lock(mutex);
  for (const std::filesystem::path& file : files)
    if (const std::optional<base::FileId> id = base::id_of_file(file)) inputs.insert(*id);
}

void level::ProjectState::protect(const MapSource& source, const config::Settings& settings) {
  protect({source.file.empty() ? "-" : source.file_on_disk(), side_file_of(source.own_file()), settings.file,
           settings.catalog, settings.baseline});
  protect(settings.scripts);
}

Result<Project> Project::open(ProjectOptions options) {
  const auto state = std::make_shared<level::ProjectState>(std::move(options));
  if (const Status usable = state->games.check(state->game_choice({})); !usable) return usable.error();
  state->protect(state->options.other_inputs);
  state->protect(state->options.games);
  state->protect({state->options.catalog, state->options.config});
  return Project(state);
}

std::vector<MapSource> Project::find_maps(const std::vector<std::filesystem::path>& paths) const {
  const bool forced = state_->options.force_exclude;
  std::vector<MapSource> sources = level::collect_sources(paths);
  std::erase_if(sources, [&](const MapSource& source) {
    if (forced && !source.error && !source.file.empty() && !level::is_map_name(source.file)) return true;
    const Result<config::ConfigFile> file = state_->configs.find(source.file_on_disk());
    return (source.found || forced) && file && file->excludes(source.file, source.relative);
  });
  return sources;
}

Status Project::prepare(std::span<const MapSource> sources) const {
  for (const MapSource& source : sources) {
    const Result<config::Settings> settings = state_->settings_for(source);
    if (!settings) return settings.error();
    if (const Status usable = state_->games.check(state_->game_choice(*settings)); !usable) {
      Error error = usable.error();
      error.message += fmt::format(" (named in {})", base::path_text(settings->file));
      return error;
    }
    state_->protect(source, *settings);
  }
  return success;
}

Status Project::check_output(const std::filesystem::path& file, Output kind) const {
  return state_->check_output(file, kind);
}

Status level::ProjectState::check_output(const std::filesystem::path& file, Project::Output kind) {
  const std::lock_guard lock(mutex);
  const auto is_input = [&](const std::filesystem::path& path) {
    const std::optional<base::FileId> id = base::id_of_file(path);
    return id && inputs.contains(*id);
  };
  if (file == "-") return success;
  if (is_input(file)) return Error{"the output would replace an input", base::path_text(file)};
  if (kind == Project::Output::map && is_input(level::side_file_of(file)))
    return Error{"the output would replace an input's side file", base::path_text(file)};
  // Such as the first map of `-o maps/*.map`, where the output's own name was forgotten.
  if (kind == Project::Output::report && base::id_of_file(file) &&
      (level::is_map_name(file) || assets::is_archive_path(file) ||
       base::ends_ignoring_case(base::path_text(file), format::sidecar_extension)))
    return Error{"the output would replace an input or another map, side file or pk4", base::path_text(file)};
  return success;
}

Result<Level> Project::load(const MapSource& source, Syntax syntax) const {
  const Result<config::Settings> settings = state_->settings_for(source);
  if (!settings) return settings.error();
  undo_interrupted_save(source, state_->options);
  state_->protect(source, *settings);
  Result<base::Bytes> bytes = level::read_source(source);
  if (!bytes) return bytes.error();
  return level::load_from(*this, source, std::move(*bytes), syntax);
}

Result<Level> level::load_from(const Project& project, const MapSource& source, base::Bytes bytes,
                               Project::Syntax syntax) {
  ProjectState& state = Access::state(project);
  const Result<config::Settings> settings = state.settings_for(source);
  if (!settings) return settings.error();
  format::Reading reading = format::read_leniently(std::move(bytes), source.name);

  const assets::GameChoice choice = state.game_choice(*settings);
  const Result<assets::FoundGame> found = state.games.find(source.file_on_disk(), choice, reading.map.profile());
  if (!found) return found.error();
  if (!choice.folders.empty()) warn_of_unreadable_files(*found->game, state);
  if (syntax == Project::Syntax::strict && !reading.errors.empty()) return reading.errors.front();

  // Not by set_profile(), which counts as an edit that is to be saved.
  scene::Access::storage(reading.map).profile = found->game->profile();
  std::string reason = state.options.profile ? "--profile"
                       : settings->profile   ? base::path_text(settings->file)
                                             : found->profile_reason;
  if (reason.empty()) reason = reading.profile_reason;
  return Access::level(std::unique_ptr<Contents>(
      new Contents{source, std::move(reading), found->game, *settings, std::move(reason), state.shared_from_this()}));
}

}  // namespace d3map
