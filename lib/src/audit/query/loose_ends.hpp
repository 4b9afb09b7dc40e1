// What an edit has left broken, in words for the mapper.
#pragma once

#include <string>
#include <vector>

#include "audit/link_graph.hpp"

namespace d3map::audit {

class LooseEnds {
 public:
  /// Before the edit. The context must outlive it.
  explicit LooseEnds(const lint::Context& context);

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
  const LinkGraph& links_;
  std::vector<Before> entities_;
};

}  // namespace d3map::audit
