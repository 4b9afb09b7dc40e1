// The Dark Mod's objectives: keys `obj<N>_<field>`, and `obj<N>_<M>_<field>` for their components.
#pragma once

#include <map>

#include "base/text.hpp"
#include "game/links.hpp"

namespace d3map::game {

struct Fields {
  const KeyValue* first = nullptr;
  /// By name in lower case.
  std::map<std::string, const KeyValue*, std::less<>> by_name;

  /// Null if it is absent or empty.
  const KeyValue* find(std::string_view name) const {
    const auto found = by_name.find(name);
    return found == by_name.end() || found->second->value.empty() ? nullptr : found->second;
  }
  bool is(std::string_view name, std::string_view value) const {
    return find(name) != nullptr && base::same_ignoring_case(find(name)->value, value);
  }
};

struct Objective {
  Fields fields;
  std::map<unsigned, Fields> components;
};

/// By number. Empty unless the profile has objectives.
std::map<unsigned, Objective> objectives_of(Entity entity, Profile profile);
std::vector<Link> objective_links(const Spawns& spawns);

}  // namespace d3map::game
