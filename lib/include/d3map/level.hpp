// A Project finds maps and loads each as a Level: the map together with its game and its settings.
#pragma once

#include "d3map/game.hpp"
#include "d3map/scene.hpp"

namespace d3map {

namespace assets {
class Archive;
}
namespace level {
struct Access;
struct Contents;
struct ProjectState;
}  // namespace level

/// Where a map is to be read from.
struct MapSource {
  /// As it is shown in results and errors.
  std::string name;
  /// Empty for standard input. For a map in a pk4 it runs through the pk4 as if that were a folder.
  std::filesystem::path file;
  /// Below the folder that was searched; just the file's name if it was named itself.
  std::filesystem::path relative;
  /// Whether a search found it, as opposed to its being named.
  bool found = false;
  /// Why there is nothing to read, as for a folder without maps.
  std::optional<Error> error;
  /// The pk4 that holds it, if one does, its path in there, and the pk4's list of files.
  std::filesystem::path archive;
  std::string entry;
  std::shared_ptr<const assets::Archive> listing;

  const std::filesystem::path& file_on_disk() const { return archive.empty() ? file : archive; }
  /// Empty for standard input and for a map in a pk4.
  std::filesystem::path own_file() const { return archive.empty() ? file : std::filesystem::path(); }
};

/// What is derived from the map is built on first use, and again after an edit. Every operation on a level fails if
/// the map or its models pass a limit on size. Any number of threads may use it while nobody edits the map.
class D3MAP_API Level {
 public:
  Level(Level&&) noexcept;
  Level& operator=(Level&&) noexcept;
  ~Level();

  const MapSource& source() const;
  Map& map();
  const Map& map() const;
  Game game() const;
  /// The map lacks the keys and primitives that these were in.
  std::span<const Error> syntax_errors() const;
  /// Lines for a log, which say where its settings, its profile and its game come from.
  std::vector<std::string> provenance() const;
  /// A new scene, with the game's models and classes. It must not outlive the level, nor a call of save().
  Result<Scene> make_scene() const;

  /// What save() would change in the map and its side file, as a unified diff.
  Result<std::string> diff() const;
  /// Writes the edits once they have been read back, and has DarkRadiant's side file follow them. A failure changes no
  /// file, and it is one if another program has changed the map since it was read.
  /// Success makes map() the map as it was read back, so the handles to its old nodes end.
  Status save();
  /// The same into another file. The level stays as it is.
  Status save_as(const std::filesystem::path& file) const;

 private:
  friend level::Access;
  explicit Level(std::unique_ptr<level::Contents> contents);
  std::unique_ptr<level::Contents> contents_;
};

/// Each takes the place of the setting of its name in d3map.toml.
struct ProjectOptions {
  std::optional<Profile> profile;
  /// Folders or pk4s; the later one has priority.
  std::vector<std::filesystem::path> games;
  std::filesystem::path catalog;
  /// By default, each map has the nearest d3map.toml above it.
  std::filesystem::path config;
  /// Whether the configuration excludes named files as it does found ones.
  bool force_exclude = false;
  /// Files that the caller reads itself, for check_output() to protect.
  std::vector<std::filesystem::path> other_inputs;
  /// Hears, on any thread, of game files that cannot be read, and of what a user should know about a save.
  std::function<void(const Error&)> on_warning;
  /// Whether the game, or without one the mission, counts as whole even if it lacks something that every game has.
  bool whole_game = false;
};

/// A handle that any thread may use. It reads each configuration, catalog and baseline once, and its levels share
/// their games.
class D3MAP_API Project {
 public:
  enum class Syntax { strict, lenient };
  enum class Output { report, map };

  /// Fails if a game or the catalog cannot be used.
  static Result<Project> open(ProjectOptions options = {});

  /// Takes maps, folders, pk4s, paths into pk4s, and "-" for standard input. Keeps their order, and sorts the maps of
  /// each folder and pk4.
  std::vector<MapSource> find_maps(const std::vector<std::filesystem::path>& paths) const;
  /// Optional, before a batch: fails if the settings or the game of a map cannot be used, as its load() would.
  Status prepare(std::span<const MapSource> sources) const;
  /// Fails if writing the file would replace one that the prepared or loaded maps are read from or with. A report may
  /// not replace any map, side file or pk4 either.
  Status check_output(const std::filesystem::path& file, Output kind) const;
  /// If lenient, syntax errors are no failure.
  Result<Level> load(const MapSource& source, Syntax syntax = Syntax::strict) const;

 private:
  friend level::Access;
  explicit Project(std::shared_ptr<level::ProjectState> state) : state_(std::move(state)) {}
  std::shared_ptr<level::ProjectState> state_;
};

}  // namespace d3map
