// Changes to a selection of nodes. What they do not touch keeps its bytes.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "level/level_state.hpp"
#include "query/file_edit.hpp"

namespace d3map::query {

enum class Removal {
  none,
  selection,
  /// What is left is a prefab.
  all_else,
};

struct Edits {
  std::vector<std::pair<std::string, std::string>> set;
  /// Patterns for keys.
  std::vector<std::string> unset;
  std::optional<std::string> rename;
  Removal removal = Removal::none;
  /// Whether the map is edited in its own file, so that its scripts and reverbs may follow a new name.
  bool in_place = false;

  bool any() const { return !set.empty() || !unset.empty() || rename || removal != Removal::none; }
};

/// With the keys, values and name that the user has typed as the map is to hold them.
Result<Edits> encoded_for(const Map& map, Edits typed);

struct Applied {
  /// About what the edits have left broken.
  std::vector<std::string> warnings;
  /// To be saved together with the map.
  std::vector<FileEdit> files;
};

/// `level` is that of `map`, and is not valid afterwards.
/// After a failure the map is half edited, and is not to be saved.
Result<Applied> apply(const Edits& edits, std::span<const Node> selection, const LevelState& level, Map& map);

}  // namespace d3map::query
