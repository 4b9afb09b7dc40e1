#include "sight/traits.hpp"

#include <algorithm>
#include <initializer_list>

#include "base/text.hpp"
#include "scene/placement.hpp"

namespace d3map::sight {
namespace {

constexpr std::uint8_t every_mode = 0xFF;

bool is_named_like(std::string_view name, std::initializer_list<std::string_view> patterns) {
  return std::ranges::any_of(patterns, [&](std::string_view pattern) { return base::matches_glob(name, pattern); });
}

Traits traits_by_name(std::string_view name) {
  if (is_named_like(name, {"textures/common/*", "textures/editor/*"})) return 0;
  if (is_named_like(name, {"*decal*"})) return trait::decal;
  if (is_named_like(name, {"textures/water*", "*/liquids/*"})) return trait::drawn | trait::water;
  if (is_named_like(name, {"*/sfx/*", "*cobweb*", "*fog*", "*particles/*", "*lightray*", "*foliage*", "*leaves*"}))
    return trait::drawn;
  if (is_named_like(name, {"*glass*", "*grate*", "*fence*", "*alpha*", "*trans*"}))
    return trait::drawn | trait::collides;
  return trait::drawn | trait::opaque | trait::collides;
}

Traits declared_traits(const assets::Material& material) {
  using assets::Content;
  Traits traits = 0;
  if (material.drawn) traits |= material.decal ? trait::decal : trait::drawn;
  if (material.seals() && !material.decal) traits |= material.drawn ? trait::opaque : trait::caulk;
  if (material.contents.has(Content::solid)) traits |= trait::collides;
  if (material.contents.has(Content::player_clip)) traits |= trait::stops_player;
  if (material.contents.has(Content::monster_clip) || material.contents.has(Content::aas_solid))
    traits |= trait::stops_ai;
  if (material.contents.has(Content::water)) traits |= trait::water;
  return traits;
}

}  // namespace

Traits traits_of(const assets::Material& material) {
  const bool is_unknown = material.source == assets::MaterialSource::unknown;
  Traits traits = is_unknown ? traits_by_name(material.name) : declared_traits(material);
  if (is_named_like(material.name, {"textures/water*"})) traits |= trait::water;
  if (is_named_like(material.name, {"*ladder*"})) traits |= trait::ladder;
  if (is_named_like(material.name, {"*portal_sky*", "textures/skies/*", "*/skybox/*"})) traits |= trait::sky;
  return traits;
}

Roles role_of(const game::Spawn& spawn) {
  if (scene::is_worldspawn(spawn.entity) || scene::is_merged_into_world(spawn.entity)) return role::world;
  const bool is_static = spawn.seems_a("idStaticEntity");
  if (is_static && spawn.entity.child_count() > 0 && spawn.flag("inline")) return role::world;
  const EntityKind kind = spawn.kind();
  using enum EntityKind;
  if (spawn.modes == 0 || spawn.flag("hide") || kind == player || kind == ai || kind == path || kind == logic ||
      kind == location || kind == sound || spawn.inherits("func_aas_obstacle") || spawn.inherits("func_aas_portal"))
    return 0;
  if (spawn.seems_a("idDoor") || spawn.seems_a("CBinaryFrobMover")) return role::door;
  if (spawn.seems_a("idPlat") || spawn.seems_a("idElevator") || spawn.seems_a("idMover") ||
      spawn.class_matches("*mover_elevator") || spawn.class_matches("*mover_multistate"))
    return role::lift;
  if (kind == item || spawn.seems_a("idMoveable")) return role::loose;
  return is_static && spawn.value("bind").empty() && modes_of(spawn) == every_mode ? role::fixed : role::other;
}

std::uint8_t modes_of(const game::Spawn& spawn) {
  constexpr std::uint8_t every_difficulty = 0b111;
  const bool is_world = scene::is_worldspawn(spawn.entity) || scene::is_merged_into_world(spawn.entity);
  return is_world || spawn.modes == every_difficulty ? every_mode : spawn.modes;
}

}  // namespace d3map::sight
