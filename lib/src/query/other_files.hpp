// An entity's name outside the map: in the scripts that the map reaches, and in its reverbs.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "game/map_files.hpp"
#include "level/level_state.hpp"
#include "query/file_edit.hpp"

namespace d3map::query {

/// The level must outlive it. It stays valid while the map is edited.
class OtherFiles {
 public:
  explicit OtherFiles(const LevelState& level);

  /// The places that name the entity, each as `path:line:column`.
  std::vector<std::string> places_naming(std::string_view name) const;

  struct Renaming {
    std::vector<FileEdit> edits;
    /// A sentence for each place that may mean the entity, and keeps the old name.
    std::vector<std::string> left;
  };
  /// Changes no file. Unless `may_edit` is set, every place is left.
  Result<Renaming> rename(std::string_view old_name, std::string_view new_name, bool may_edit) const;

 private:
  std::vector<game::EntityMention> mentions_;
  std::vector<const assets::TextFile*> scripts_;
  /// Indices into `mentions_` of those that are written out in full.
  std::unordered_map<std::string_view, std::vector<std::size_t>> by_name_;
};

}  // namespace d3map::query
