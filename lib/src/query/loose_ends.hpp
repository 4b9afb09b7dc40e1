// What an edit has left broken, in words for the mapper.
#pragma once

#include <string>
#include <vector>

#include "level/level_state.hpp"

namespace d3map::query {

class LooseEnds {
 public:
  /// Before the edit. The level must outlive it.
  explicit LooseEnds(const LevelState& level);

  /// After the edit: links that now lead nowhere, keys that keep an old name, and primitives that lost their `model`.
  std::vector<std::string> in_prefab() const;
  /// The same, and the lost names that the map's script uses.
  std::vector<std::string> in_level() const;

 private:
  class Warnings;
  struct Before {
    Entity entity;
    std::string_view name;
    bool shown = false;
    bool in_script = false;
  };

  void add_for_map(Warnings& warnings) const;
  void add_keys_holding(std::string_view old_name, Warnings& warnings) const;

  const Map& map_;
  const game::LinkGraph& links_;
  std::vector<Before> entities_;
};

}  // namespace d3map::query
