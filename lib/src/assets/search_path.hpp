#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "assets/archive.hpp"
#include "assets/game.hpp"
#include "assets/game_file.hpp"

namespace d3map::assets {

/// Lower case, forward slashes and no leading one: the form in which game paths are compared. It is UTF-8, so a
/// Latin-1 name in a map made on Windows finds the file as git and catalogs spell it.
std::string file_key(std::string_view path);

/// The engine's ordered list of folders and pk4s, with a catalog's files last. The first hit wins.
/// Loose files are listed one top folder at a time, when something in it is first asked for.
class SearchPath {
 public:
  explicit SearchPath(const GameSources& sources);

  const GameFile* find(std::string_view path) const;
  /// The files anywhere below a top folder such as "def", sorted by file_key().
  std::vector<const GameFile*> below(std::string_view top_folder) const;
  std::vector<const GameFile*> all() const;

  /// Counts game folders from the highest priority; a folder's pk4s share its number.
  std::size_t layer_of(const GameFile& file) const { return containers_[file.container].layer; }
  std::uintmax_t size_of(const GameFile& file) const;
  /// Errors have the file's game path.
  Result<base::Bytes> read(const GameFile& file) const;
  Result<base::Bytes> read_start(const GameFile& file, std::size_t size) const;

  /// Folders and pk4s that could not be opened.
  std::span<const Error> warnings() const { return warnings_; }
  /// One of the base game's pk4s is among them.
  bool base_is_damaged() const { return base_is_damaged_; }

 private:
  struct Container {
    std::filesystem::path folder;
    std::optional<Archive> archive;
    std::size_t layer = 0;
    bool in_mission = false;
    bool in_base = false;
  };

  /// The files of one top folder, or those outside any.
  struct Branch {
    /// Where it exists on disk: the container, and the name as spelled there.
    std::vector<std::pair<std::size_t, std::string>> folders;
    std::vector<GameFile> candidates;
    std::once_flag listed;
    std::map<std::string, GameFile, std::less<>> files;
  };

  void mount(const std::filesystem::path& root, const Container& traits);
  void mount_archive(const std::filesystem::path& path, const Container& traits);
  void offer(GameFile file);
  GameFile loose_file(std::size_t container, std::string path) const;
  void walk(std::size_t container, const std::string& top_folder, std::vector<GameFile>& found) const;
  const Branch& listed(Branch& branch) const;

  std::deque<Container> containers_;
  mutable std::map<std::string, Branch, std::less<>> branches_;
  std::vector<Error> warnings_;
  bool base_is_damaged_ = false;
};

}  // namespace d3map::assets
