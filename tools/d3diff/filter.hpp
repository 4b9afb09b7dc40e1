// --only and --ignore.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "diff/diff.hpp"

namespace d3map::tools {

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
