// The files that the game loads with one map: its scripts and its reverbs.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "assets/mission_files.hpp"
#include "assets/scripts.hpp"

namespace d3map::game {

/// A place outside the map that names one of its entities.
struct EntityMention {
  enum class Form : std::uint8_t {
    /// `$name`
    variable,
    /// An argument such as that of `getEntity("name")`.
    argument,
    /// The name of a reverb, which is that of a location.
    reverb,
  };

  Form form = Form::variable;
  std::string name;
  const assets::TextFile* file = nullptr;
  /// Where it is written in `file->source`, without quotes or `$`.
  const char* at = nullptr;
  /// The same as byte offsets in the file as it is saved, whatever its encoding.
  std::size_t begin = 0;
  std::size_t end = 0;
  /// Those bytes are just the name, so they can be replaced. They are not with escapes or pasted names.
  bool is_verbatim = false;
  /// If not, a new name that is no identifier needs quotes.
  bool is_quoted = false;
  /// The name is worked out at run time, and `name` is only its start, which may be empty.
  bool is_computed = false;
  /// Other maps of the mission use the file too, so the name may be that of their entity.
  bool is_shared = false;
  /// The file is, or may be, a copy of one of the game's start-up scripts, which name entities of the game's maps.
  bool is_of_game = false;
};

class MapFiles {
 public:
  /// `file` is the map's, and may be empty. `entry` is its path in a pk4, if it lies in one. The game must outlive
  /// this.
  MapFiles(const assets::Game& game, const std::filesystem::path& file, const std::string& entry);
  MapFiles(const MapFiles&) = delete;
  MapFiles& operator=(const MapFiles&) = delete;

  const assets::Game& game() const { return game_; }
  /// The map among the mission's files. Null if it belongs to no mission.
  const assets::GameFile* map() const { return map_; }
  /// The map's own script with its includes, or null.
  const assets::Script* script() const { return loose_script_ ? &*loose_script_ : script_; }
  /// That one, then the mission's start-up scripts.
  std::vector<const assets::Script*> scripts() const;
  /// All that is declared while the map runs.
  const doomscript::Program& program() const;
  /// Null if it has none.
  const assets::TextFile* reverb_file() const { return reverb_file_; }
  const assets::NamesInFile& reverbs() const { return reverbs_; }

  /// In the mission's own scripts that the map reaches, and in its reverbs. Each place is listed once.
  std::vector<EntityMention> entity_mentions() const;

 private:
  const assets::Game& game_;
  const assets::GameFile* map_ = nullptr;
  const assets::Script* script_ = nullptr;
  std::optional<assets::Script> loose_script_;
  const assets::TextFile* reverb_file_ = nullptr;
  assets::NamesInFile reverbs_;
};

}  // namespace d3map::game
