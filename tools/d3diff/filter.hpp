// --only and --ignore.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "diff/diff.hpp"

namespace d3map::tools {

/// Whether the change's `turn` says all that this key of it does.
bool is_part_of_turn(const diff::Change& change, const diff::KeyChange& key);
bool has_gameplay_keys(const diff::Change& change);

class Filter {
 public:
  /// Each takes a list with commas, and returns what is wrong with it.
  std::optional<std::string> only(const std::string& kinds);
  std::optional<std::string> ignore(const std::string& kinds);

  /// Drops changes, and single keys of those that remain.
  void apply(std::vector<diff::Change>& changes) const;

 private:
  bool admits(NodeKind node, std::initializer_list<std::string_view> kinds) const;

  std::set<std::string_view> only_changes_;
  std::set<std::string_view> only_nodes_;
  std::set<std::string_view> ignored_;
};

}  // namespace d3map::tools
