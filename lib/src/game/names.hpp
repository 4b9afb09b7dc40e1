// The names that links can lead to.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "base/text.hpp"
#include "game/spawn.hpp"

namespace d3map::game {

using NameSet = std::unordered_set<std::string_view, base::HashIgnoringCase, base::SameIgnoringCase>;

class MapFiles;

class Names {
 public:
  /// Both must outlive it.
  Names(const Spawns& spawns, const MapFiles& files);

  /// Whether an entity of the map has the name, or the game or the map's script may give it to one.
  bool exists(std::string_view name) const;
  /// The same, but a string counts only where a script gives it as a name, since any `getEntity` has one too.
  bool may_be_found_by_script(std::string_view name) const;
  /// Whether the game gives the name to an entity of its own in every run of this map.
  bool is_taken_by_game(std::string_view name) const;
  /// One entity for each spelling of the name that differs at most in case, in file order.
  std::span<const Spawn* const> spellings(std::string_view name) const;
  /// Whether the scripts that the map reaches have `$name` or `"name"`.
  bool is_in_script(std::string_view name) const {
    return script_entities_.contains(name) || strings_.contains(name) || given_.contains(name);
  }

 private:
  void read_scripts(const MapFiles& files);
  bool is_generated(std::string_view name) const;

  const Spawns& spawns_;
  std::unordered_map<std::string_view, std::vector<const Spawn*>, base::HashIgnoringCase, base::SameIgnoringCase>
      spellings_;
  std::unordered_set<std::string_view> script_entities_;
  /// The strings of the map's script, but for those that only ask for an entity.
  std::unordered_set<std::string_view> strings_;
  /// The names that keys give to attachments, and scripts to entities.
  std::unordered_set<std::string_view> given_;
  /// The starts of the names that scripts put together.
  std::vector<std::string_view> given_starts_;
  /// A script gives a name that it has in a variable, so any string may be one.
  bool gives_any_string_ = false;
  std::unordered_set<std::string> forced_;
};

/// Whether the engine files the two names, which differ only in case, in one bucket of its hash table.
bool same_name_bucket(std::string_view a, std::string_view b);

/// The text without the digits at its end.
std::string_view without_number(std::string_view text);

}  // namespace d3map::game
