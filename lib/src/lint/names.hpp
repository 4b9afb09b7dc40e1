// The names that links can lead to.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "base/text.hpp"
#include "lint/context.hpp"

namespace d3map::lint {

using NameSet = std::unordered_set<std::string_view, base::HashIgnoringCase, base::SameIgnoringCase>;

/// For Context::shared().
class Names {
 public:
  explicit Names(const Context& context);

  /// Whether an entity of the map has the name, or the game or the map's script may give it to one.
  bool exists(std::string_view name) const;
  /// Whether the game gives the name to an entity of its own in every run of this map.
  bool is_taken_by_game(std::string_view name) const;
  /// One entity for each spelling of the name that differs at most in case, in file order.
  std::span<const Spawn* const> spellings(std::string_view name) const;
  /// Whether `<map>.script` has `$name` or `"name"`.
  bool is_in_script(std::string_view name) const { return script_entities_.contains(name) || given_.contains(name); }

 private:
  void read_script();
  bool is_generated(std::string_view name) const;

  const Context& context_;
  std::unordered_map<std::string_view, std::vector<const Spawn*>, base::HashIgnoringCase, base::SameIgnoringCase>
      spellings_;
  std::string script_;
  std::unordered_set<std::string_view> script_entities_;
  /// The script's strings, and the names that keys give to attachments.
  std::unordered_set<std::string_view> given_;
  std::unordered_set<std::string> forced_;
};

/// For Context::shared(): which entities are mentioned elsewhere, by a key of any kind or by the map's script.
class References {
 public:
  explicit References(const Context& context);
  bool is_referred_to(const Spawn& spawn) const;

 private:
  const Names& names_;
  NameSet values_;
};

/// Suggests entity names for one rule. Each suggestion goes over all names, so only the first few are made.
class NameSuggester {
 public:
  explicit NameSuggester(const Context& context) : context_(context) {}
  /// As did_you_mean() words it.
  const std::string& advice(std::string_view wrong);

 private:
  const Context& context_;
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

/// Whether the engine files the two names, which differ only in case, in one bucket of its hash table.
bool same_name_bucket(std::string_view a, std::string_view b);

/// The text without the digits at its end.
std::string_view without_number(std::string_view text);

}  // namespace d3map::lint
