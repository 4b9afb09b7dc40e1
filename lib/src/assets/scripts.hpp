// Which scripts the game compiles, and on top of what.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "assets/game.hpp"
#include "assets/text_file.hpp"
#include "base/lazy.hpp"
#include "doomscript/compile.hpp"

namespace d3map::assets {

/// One file, compiled with all that it includes.
struct Script : doomscript::Compilation {
  /// One for each of `report.files`.
  std::vector<std::unique_ptr<const TextFile>> files;
  /// False for a file that the absent game may include, since it may replace one of the game's own.
  bool is_surely_loaded = true;

  const TextFile& file_of(const doomscript::Place& place) const { return *files[place.file]; }
  const char* text_at(const doomscript::Place& place) const;
};

/// For Game::shared(). It compiles on first use, and any thread may ask.
class Scripts {
 public:
  explicit Scripts(const Game& game) : game_(game) {}

  /// What the start-up scripts declare.
  const doomscript::Program& program() const { return startup().program; }
  /// The start-up scripts. It is empty, and nothing is compiled, unless the mission has files among them.
  std::span<const Script> of_mission() const;
  /// The script that the game compiles for a map, by the map's game path. Null if there is none.
  const Script* of_map(std::string_view map) const;
  /// The same for a script that lies outside the game's folders.
  std::optional<Script> compile_loose(const std::filesystem::path& script) const;

 private:
  struct Startup {
    doomscript::Program program;
    std::vector<Script> scripts;
  };
  const Startup& startup() const;
  Startup compile_startup() const;
  std::vector<const GameFile*> mission_files() const;

  const Game& game_;
  mutable base::Lazy<Startup> startup_;
  mutable base::LazyByName<Script> of_maps_;
};

/// The path with another extension, which includes its dot.
std::string with_extension(std::string_view path, std::string_view extension);

}  // namespace d3map::assets
