#include "game/overlay.hpp"

#include "scene/placement.hpp"

namespace d3map::game {

std::optional<std::string_view> OverlaidKeys::find(std::string_view key) const {
  const auto found = values.find(key);
  return found == values.end() ? std::nullopt : std::optional(found->second);
}

Overlay::Overlay(const Map& map, Map extra) : extra_(std::move(extra)) {
  std::unordered_map<std::string_view, Entity, base::HashIgnoringCase, base::SameIgnoringCase> in_map;
  std::unordered_map<std::string_view, OverlaidKeys*, base::HashIgnoringCase, base::SameIgnoringCase> in_overlay;
  for (const Entity entity : map.entities())
    if (!entity.name().empty()) in_map.try_emplace(entity.name(), entity);

  for (const Entity entity : extra_.entities()) {
    OverlaidKeys* keys = nullptr;
    bool is_new = false;
    if (const auto changed = in_map.find(entity.name()); changed != in_map.end()) {
      keys = &changes_[changed->second.id()];
    } else if (const auto earlier = in_overlay.find(entity.name()); earlier != in_overlay.end()) {
      keys = earlier->second;
    } else if (scene::is_worldspawn(entity)) {
      continue;
    } else {
      keys = &added_.emplace_back();
      is_new = true;
      if (!entity.name().empty()) in_overlay.emplace(entity.name(), keys);
    }
    for (const auto& [key, value] : entity.keys())
      if (is_new || !base::same_ignoring_case(key, "name")) keys->values[key] = value;
  }
}

const OverlaidKeys* Overlay::changes_to(Entity entity) const {
  const auto found = changes_.find(entity.id());
  return found == changes_.end() ? nullptr : &found->second;
}

}  // namespace d3map::game
