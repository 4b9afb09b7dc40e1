#include "lint/rules/support.hpp"
#include "game/overlay.hpp"

namespace d3map::lint {

Fix set_key_fix(Entity entity, std::string_view key, std::string_view value) {
  return [entity, key = std::string(key), value = std::string(value)](Map& map) {
    return map.set_key(entity, key, value);
  };
}

Fix remove_fix(Node node) {
  return [node](Map& map) { return map.remove(node); };
}

bool is_overlay(const LevelState& level) { return base::ends_ignoring_case(level.map().path(), game::overlay_ending); }

bool is_plain(const Spawn& spawn) { return spawn.keys_known() || (spawn.def == nullptr && spawn.core != nullptr); }

bool surely_lacks(const Spawn& spawn, std::string_view key, const LevelState& level, Findings& out) {
  if (!spawn.find(key) && !spawn.keys_known()) out.skip(base_game_needed(level));
  return spawn.lacks(key);
}

bool is_own_model(const Spawn& spawn) {
  return spawn.entity.child_count() > 0 && !spawn.name.empty() &&
         base::same_ignoring_case(spawn.value("model"), spawn.name);
}

}  // namespace d3map::lint
