#include "export/report/markers.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "assets/game.hpp"
#include "base/text.hpp"
#include "scene/placement.hpp"
#include "world/entity_roles.hpp"

namespace d3map::exporting {
namespace {

using enum MarkerKind;

struct ClassPattern {
  std::string_view pattern;
  MarkerKind kind;
};

/// For a classname or a spawnclass. The first that matches counts.
constexpr auto class_patterns = std::to_array<ClassPattern>({
    {"info_player_*", player},
    {"idPlayerStart", player},
    {"atdm:ai_*", ai},
    {"monster_*", ai},
    {"char_*", ai},
    {"idAI", ai},
    {"path_*", path},
    {"idPathCorner", path},
    {"trigger_*", logic},
    {"*target_*", logic},
    {"idTrigger*", logic},
    {"idTarget*", logic},
    {"light", light},
    {"light_*", light},
    {"idLight", light},
    {"*lamp*", light},
    {"*torch*", light},
    {"*candle*", light},
    {"*_lit", light},
    {"speaker*", sound},
    {"idSound", sound},
    {"*loot*", item},
    {"*moveable*", item},
    {"*weapon_*", item},
    {"*ammo_*", item},
    {"item_*", item},
    {"*playertools_*", item},
    {"*:key*", item},
    {"*readable*", item},
    {"idItem", item},
    {"func_static", model},
    {"idStaticEntity", model},
});

MarkerKind kind_of(Entity entity, const assets::Game& game) {
  if (const world::Role role = world::role_of(entity, game); role != world::Role::none)
    return role == world::Role::door ? door : role == world::Role::location ? location : logic;
  const assets::EntityClass* def = game.entity_class(entity.classname());
  const std::string_view spawnclass = def == nullptr ? std::string_view() : def->value("spawnclass");
  const auto found = std::ranges::find_if(class_patterns, [&](const ClassPattern& each) {
    return base::matches_glob(entity.classname(), each.pattern) || base::matches_glob(spawnclass, each.pattern);
  });
  return found == class_patterns.end() ? other : found->kind;
}

}  // namespace

std::string_view to_string(MarkerKind kind) {
  constexpr auto names = std::to_array<std::string_view>(
      {"player", "ai", "path", "door", "item", "light", "sound", "logic", "location", "model", "other"});
  return names.at(static_cast<std::size_t>(kind));
}

std::vector<Marker> find_markers(const Map& map, const assets::Game& game, const Scene& scene) {
  std::vector<Marker> markers;
  std::unordered_map<std::string_view, MarkerKind> kinds;
  for (const Entity entity : map.entities()) {
    if (scene::is_worldspawn(entity) || scene::is_merged_into_world(entity)) continue;
    const Box bounds = entity.child_count() > 0 ? scene.bounds(entity) : Box();
    if (bounds.empty() && !entity.find("origin")) continue;
    const auto [known, is_new] = kinds.try_emplace(entity.classname());
    if (is_new) known->second = kind_of(entity, game);
    markers.push_back({entity, known->second, bounds.empty() ? scene::origin_of(entity) : bounds.center()});
  }
  return markers;
}

}  // namespace d3map::exporting
