// The names that links can lead to.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "base/text.hpp"
#include "game/spawn.hpp"

namespace d3map::game {

using NameSet = std::unordered_set<std::string_view, base::HashIgnoringCase, base::SameIgnoringCase>;

class Names {
 public:
  /// `map_file` may be empty.
  Names(const Spawns& spawns, const std::filesystem::path& map_file);

  /// Whether an entity of the map has the name, or the game or the map's script may give it to one.
  bool exists(std::string_view name) const;
  /// Whether the game gives the name to an entity of its own in every run of this map.
  bool is_taken_by_game(std::string_view name) const;
  /// One entity for each spelling of the name that differs at most in case, in file order.
  std::span<const Spawn* const> spellings(std::string_view name) const;
  /// Whether `<map>.script` has `$name` or `"name"`.
  bool is_in_script(std::string_view name) const { return script_entities_.contains(name) || given_.contains(name); }

 private:
  void read_script(std::filesystem::path map_file);
  bool is_generated(std::string_view name) const;

  const Spawns& spawns_;
  std::unordered_map<std::string_view, std::vector<const Spawn*>, base::HashIgnoringCase, base::SameIgnoringCase>
      spellings_;
  std::string script_;
  std::unordered_set<std::string_view> script_entities_;
  /// The script's strings, and the names that keys give to attachments.
  std::unordered_set<std::string_view> given_;
  std::unordered_set<std::string> forced_;
};

/// Whether the engine files the two names, which differ only in case, in one bucket of its hash table.
bool same_name_bucket(std::string_view a, std::string_view b);

/// The text without the digits at its end.
std::string_view without_number(std::string_view text);

}  // namespace d3map::game
