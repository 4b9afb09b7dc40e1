// RBDOOM's `<map>_extra_ents.map`, which changes the keys of a map's entities and adds entities to it.
#pragma once

#include <deque>
#include <optional>
#include <string_view>
#include <unordered_map>

#include "base/text.hpp"
#include "d3map/map.hpp"

namespace d3map::game {

inline constexpr std::string_view overlay_ending = "_extra_ents.map";

/// The last value that the overlay gives each key of one entity. An empty value deletes the key.
struct OverlaidKeys {
  std::unordered_map<std::string_view, std::string_view, base::HashIgnoringCase, base::SameIgnoringCase> values;

  std::optional<std::string_view> find(std::string_view key) const;
};

class Overlay {
 public:
  /// Each entity of `extra` changes the first one of its name, in any case, or else is added.
  Overlay(const Map& map, Map extra);
  Overlay(const Overlay&) = delete;
  Overlay& operator=(const Overlay&) = delete;

  /// Null if the overlay leaves this entity of the map alone.
  const OverlaidKeys* changes_to(Entity entity) const;
  const std::deque<OverlaidKeys>& added() const { return added_; }

 private:
  Map extra_;
  /// By node.
  std::unordered_map<std::uint32_t, OverlaidKeys> changes_;
  std::deque<OverlaidKeys> added_;
};

}  // namespace d3map::game
