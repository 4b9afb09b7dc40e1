// Changes to a selection of nodes. What they do not touch keeps its bytes.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "audit/link_graph.hpp"

namespace d3map::audit {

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

  bool any() const { return !set.empty() || !unset.empty() || rename || removal != Removal::none; }
};

/// `links` are those of the map before any edit. Gives warnings about links that now lead nowhere.
/// After a failure the map is half edited, and is not to be saved.
Result<std::vector<std::string>> apply(const Edits& edits, std::span<const Node> selection, const LinkGraph& links,
                                       Map& map);

}  // namespace d3map::audit
