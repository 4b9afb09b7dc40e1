// Which names are used, which were meant, and which are free.
#pragma once

#include "lint/findings.hpp"

namespace d3map::lint {

using game::Names;
using game::NameSet;
using game::without_number;

/// For LevelState::shared(): which entities are mentioned elsewhere, by a key of any kind or by the map's script.
class References {
 public:
  explicit References(const LevelState& level);
  bool is_referred_to(const Spawn& spawn) const;

 private:
  const Names& names_;
  NameSet values_;
};

/// Suggests entity names for one rule. Each suggestion goes over all names, so only the first few are made.
class NameSuggester {
 public:
  explicit NameSuggester(const LevelState& level) : level_(level) {}
  /// As did_you_mean() words it.
  const std::string& advice(std::string_view wrong);

 private:
  const LevelState& level_;
  std::unordered_map<std::string_view, std::string> advice_;
};

/// Makes up names that no key of the map holds, so that no link gains a meaning by it.
class NameMaker {
 public:
  explicit NameMaker(const Map& map) : map_(map) {}
  /// `<stem>_<number>`, as editors do it.
  std::string make(std::string_view stem);

 private:
  const Map& map_;
  NameSet taken_;
  std::unordered_map<std::string, std::size_t> last_number_;
};

}  // namespace d3map::lint
