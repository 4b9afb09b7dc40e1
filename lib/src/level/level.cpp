// The public Level and Game.
#include <fmt/format.h>

#include "base/paths.hpp"
#include "d3map/lint.hpp"
#include "format/save.hpp"
#include "level/project_state.hpp"
#include "level/saving.hpp"
#include "level/sources.hpp"

namespace d3map {
namespace {

std::string describe_sources(const assets::Game& game) {
  if (game.completeness() == assets::Completeness::nothing) return "no game data";
  const assets::GameSources& sources = game.sources();
  std::string text = "game data from";
  if (sources.catalog) text += " the catalog,";
  for (const std::filesystem::path& folder : sources.folders) text += " " + base::path_text(folder) + ",";
  if (!sources.mission.empty()) text += " the mission " + base::path_text(sources.mission) + ",";
  return text + (game.is_whole() ? " a whole game" : " not a whole game: " + game.shortfall());
}

}  // namespace

std::string_view to_string(Severity severity) {
  return severity == Severity::error ? "error" : severity == Severity::warning ? "warning" : "info";
}

std::optional<Severity> severity_named(std::string_view name) {
  for (const Severity severity : {Severity::info, Severity::warning, Severity::error})
    if (to_string(severity) == name) return severity;
  return std::nullopt;
}

Profile Game::profile() const { return data_->profile(); }
bool Game::is_whole() const { return data_->is_whole(); }
std::span<const std::string> Game::names(AssetKind kind) const { return data_->names(kind); }
EntityKind Game::kind_of(Entity entity) const { return game::Classes(data_.get()).spawn(entity).kind(); }

std::optional<std::string_view> Game::spawn_value(Entity entity, std::string_view key) const {
  return game::Classes(data_.get()).spawn(entity).find(key);
}

Result<std::string> Game::read(std::string_view path) const {
  const assets::GameFile* file = data_->file(path);
  const Result<base::Bytes> bytes = file ? data_->read(*file) : Error{"the game has no such file", std::string(path)};
  if (!bytes) return bytes.error();
  return std::string(bytes->view());
}

Level::Level(std::unique_ptr<level::Contents> contents) : contents_(std::move(contents)) {}
Level::Level(Level&&) noexcept = default;
Level& Level::operator=(Level&&) noexcept = default;
Level::~Level() = default;

const MapSource& Level::source() const { return contents_->source; }
Map& Level::map() { return contents_->reading.map; }
const Map& Level::map() const { return contents_->reading.map; }
Game Level::game() const { return Game(contents_->game); }
std::span<const Error> Level::syntax_errors() const { return contents_->reading.errors; }

std::vector<std::string> Level::provenance() const {
  const std::string &name = source().name, &reason = contents_->profile_reason;
  std::vector<std::string> lines{fmt::format("{}: profile {}, {}", name, to_string(map().profile()),
                                             reason.empty() ? "as nothing points to another" : "from " + reason),
                                 name + ": " + describe_sources(*contents_->game)};
  if (const std::filesystem::path& file = contents_->settings.file; !file.empty())
    lines.insert(lines.begin(), name + ": settings from " + base::path_text(file));
  return lines;
}

Result<Scene> Level::make_scene() const {
  return level::inspect<Scene>(*this, level::Detail::triangles, [](const LevelState& state) {
    Scene scene = state.make_scene();
    // This loads the models, so that their limit is checked too.
    static_cast<void>(scene.bounds(state.map().root()));
    return scene;
  });
}

Result<std::string> Level::diff() const {
  std::vector<Error> warnings;
  Result<std::string> diff = format::pending_diff(map(), source().own_file(), warnings);
  if (diff) level::warn(*this, warnings);
  return diff;
}

Status Level::save() { return level::save_with(*this, {}); }

Status Level::save_as(const std::filesystem::path& file) const {
  if (!syntax_errors().empty()) return syntax_errors().front();
  const Project::Output kind = level::is_map_name(file) ? Project::Output::map : Project::Output::report;
  if (Status allowed = contents_->project->check_output(file, kind); !allowed) return allowed;
  const Result<format::Saved> saved = format::save_map(map(), source().own_file(), file);
  if (!saved) return saved.error();
  level::warn(*this, saved->warnings);
  return success;
}

Status level::save_with(Level& level, base::FileChange others) {
  if (scene::revision(level.map()) == 0) {
    const Result<std::vector<Error>> warnings = std::move(others).commit();
    if (warnings) warn(level, *warnings);
    return warnings ? Status(success) : warnings.error();
  }
  const MapSource& source = level.source();
  if (source.own_file().empty()) return Error{"only a map in a file of its own can be saved in place", source.name};
  if (!level.syntax_errors().empty()) return level.syntax_errors().front();
  Result<format::Saved> saved = format::save_map(level.map(), source.file, source.file, std::move(others));
  if (!saved) return saved.error();
  warn(level, saved->warnings);
  Contents& contents = Access::contents(level);
  contents.state.reset();
  contents.reading = std::move(saved->reading);
  return success;
}

void level::warn(const Level& level, std::span<const Error> warnings) {
  if (const auto& on_warning = Access::contents(level).project->options.on_warning)
    for (const Error& warning : warnings) on_warning(warning);
}

}  // namespace d3map
