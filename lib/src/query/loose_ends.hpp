// What an edit has left broken, in words for the mapper.
#pragma once

#include <string>
#include <vector>

#include "level/level_state.hpp"

namespace d3map::query {

class OtherFiles;

class LooseEnds {
 public:
  /// Before the edit. The arguments must outlive it.
  LooseEnds(const LevelState& level, const OtherFiles& other_files);

  /// After the edit: links that now lead nowhere, keys that keep an old name, and primitives that lost their `model`.
  std::vector<std::string> in_prefab() const;
  /// The same after the `first` warnings, and the places in scripts and reverbs that name a lost entity.
  std::vector<std::string> in_level(const std::vector<std::string>& first) const;

 private:
  class Warnings;
  struct Before {
    Entity entity;
    std::string_view name;
    bool shown = false;
  };

  void add_for_map(Warnings& warnings) const;
  void add_keys_holding(std::string_view old_name, Warnings& warnings) const;

  const Map& map_;
  const game::LinkGraph& links_;
  const OtherFiles& other_files_;
  /// The classes of the mission's own that the map uses.
  std::vector<const assets::ClassDef*> own_classes_;
  std::vector<Before> entities_;
};

}  // namespace d3map::query
