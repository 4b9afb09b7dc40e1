#include "game/classes.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"
#include "game/engine_classes.hpp"

namespace d3map {

std::string_view to_string(EntityKind kind) {
  constexpr auto names = std::to_array<std::string_view>(
      {"player", "ai", "path", "door", "item", "light", "sound", "logic", "location", "model", "other"});
  return names.at(static_cast<std::size_t>(kind));
}

namespace game {
namespace {

using enum EntityKind;

constexpr KnownClass::Shape point_shape = KnownClass::Shape::point;

constexpr auto known_classes = std::to_array<KnownClass>({
    {"worldspawn", "idWorldspawn"},
    {"func_static", "idStaticEntity"},
    {"light", "idLight", point_shape},
    {"speaker", "idSound", point_shape},
    {"func_aas_obstacle", "idFuncAASObstacle"},
    {"func_aas_portal", "idFuncAASPortal"},
    {"func_animate", "idAnimated"},
    {"func_beam", "idBeam", point_shape},
    {"func_bobbing", "idBobber"},
    {"func_cameraview", "idCameraView", point_shape},
    {"func_clipmodel"},
    {"func_door", "idDoor"},
    {"func_elevator", "idElevator"},
    {"func_emitter", "idFuncEmitter", point_shape},
    {"func_forcefield", "idForceField"},
    {"func_fracture", "idBrittleFracture"},
    {"func_fx", "idEntityFx", point_shape},
    {"func_group"},
    {"func_liquid"},
    {"func_mover", "idMover"},
    {"func_pendulum", "idPendulum"},
    {"func_plat", "idPlat"},
    {"func_portal", "idFuncPortal"},
    {"func_rotating", "idRotater"},
    {"func_smoke", "idFuncSmoke", point_shape},
    {"func_splat", "idFuncSplat", point_shape},
    {"func_splinemover", "idSplinePath"},
    {"func_spring", "idSpring"},
    {"info_location", "idLocationEntity", point_shape},
    {"info_locationseparator", "idLocationSeparatorEntity", point_shape},
    {"info_player_deathmatch", "idPlayerStart", point_shape},
    {"info_player_start", "idPlayerStart", point_shape},
    {"info_player_teleport", "idPlayerStart", point_shape},
    {"info_portalsettings", "idPortalEntity", point_shape},
    {"info_portalsky", "", point_shape},
    {"info_vacuumseparator", "idVacuumSeparatorEntity", point_shape},
    {"path_anim", "idPathCorner", point_shape},
    {"path_attack", "idPathCorner", point_shape},
    {"path_corner", "idPathCorner", point_shape},
    {"path_cycleanim", "idPathCorner", point_shape},
    {"path_hide", "idPathCorner"},
    {"path_interact", "idPathCorner"},
    {"path_lookat", "idPathCorner"},
    {"path_show", "idPathCorner"},
    {"path_sit", "idPathCorner"},
    {"path_sleep", "idPathCorner"},
    {"path_turn", "idPathCorner"},
    {"path_wait", "idPathCorner"},
    {"path_waitfortrigger", "idPathCorner"},
    {"target_callobjectfunction", "idTarget_CallObjectFunction"},
    {"target_endlevel"},
    {"target_null", "idTarget"},
    {"target_remove", "idTarget_Remove"},
    {"target_setkeyval", "idTarget_SetKeyVal"},
    {"target_setshaderparm", "idTarget_SetShaderParm"},
    {"trigger_count", "idTrigger_Count"},
    {"trigger_entityname", "idTrigger_EntityName"},
    {"trigger_fade", "idTrigger_Fade"},
    {"trigger_hurt", "idTrigger_Hurt"},
    {"trigger_multiple", "idTrigger_Multi"},
    {"trigger_once", "idTrigger_Multi"},
    {"trigger_once_entityname", "idTrigger_EntityName"},
    {"trigger_relay", "idTrigger_Multi"},
    {"trigger_timer", "idTrigger_Timer"},
    {"trigger_touch", "idTrigger_Touch"},
});

constexpr KnownClass named_like(std::string_view pattern, EntityKind kind) { return {.name = pattern, .kind = kind}; }

/// How the base games name their other classes. The first match counts.
constexpr auto class_patterns =
    std::to_array<KnownClass>({{"light_*", "idLight"},
                               {"atdm:mover_binarymover_base", "CBinaryFrobMover"},
                               {"atdm:mover_lever", "CFrobLever"},
                               {"atdm:mover_button", "CFrobButton"},
                               {"atdm:mover_*handle", "CFrobHandle"},
                               {"atdm:*door*handle*", "CFrobHandle"},
                               {"atdm:mover_door*", "CFrobDoor"},
                               {"atdm:door_*", "CFrobDoor"},
                               {"atdm:arched*", "CFrobDoor"},
                               {"atdm:mover_elevator", "CMultiStateMover"},
                               {"atdm:mover_elevator_button", "CMultiStateMoverButton"},
                               {"atdm:mover_multistate_position", "CMultiStateMoverPosition"},
                               {"atdm:target_addobjectives", "CTarget_AddObjectives"},
                               {"target_tdm_addobjectives", "CTarget_AddObjectives"},
                               {"atdm:target_setobjective_state", "CTarget_SetObjectiveState"},
                               {"atdm:target_setobjective_visibility", "CTarget_SetObjectiveVisibility"},
                               {"atdm:target_setobjective_component_state", "CTarget_SetObjectiveComponentState"},
                               {"atdm:target_startconversation", "CTarget_StartConversation"},
                               named_like("info_player_*", player),
                               named_like("atdm:ai_*", ai),
                               named_like("monster_*", ai),
                               named_like("char_*", ai),
                               named_like("path_*", path),
                               named_like("trigger_*", logic),
                               named_like("*target_*", logic),
                               named_like("*loot*", item),
                               named_like("*playertools_*", item),
                               named_like("*weapon_*", item),
                               named_like("*ammo_*", item),
                               named_like("*lamp*", light),
                               named_like("*torch*", light),
                               named_like("*candle*", light),
                               named_like("*lantern*", light),
                               named_like("*_lit", light),
                               named_like("speaker*", sound),
                               named_like("*moveable*", item),
                               named_like("item_*", item),
                               named_like("*:key*", item),
                               named_like("*readable*", item)});

/// Any other C++ class is of its parent's kind.
constexpr auto engine_class_kinds = std::to_array<std::pair<std::string_view, EntityKind>>({
    {"idLight", light},
    {"idSound", sound},
    {"idStaticEntity", model},
    {"idDoor", door},
    {"CFrobDoor", door},
    {"idPlayerStart", player},
    {"idAI", ai},
    {"idPathCorner", path},
    {"idTrigger", logic},
    {"idTarget", logic},
    {"idLocationEntity", location},
    {"idLocationSeparatorEntity", logic},
    {"idVacuumSeparatorEntity", logic},
    {"idPortalEntity", logic},
    {"idFuncPortal", logic},
    {"idItem", item},
});

/// For the first of the names that has a match.
const KnownClass* first_match(std::span<const KnownClass> table, const std::vector<std::string_view>& names) {
  for (const std::string_view name : names)
    for (const KnownClass& each : table)
      if (base::matches_glob(name, each.name)) return &each;
  return nullptr;
}

}  // namespace

std::span<const KnownClass> core_classes() { return known_classes; }

ClassFacts class_facts(std::string_view classname, const assets::Game* game) {
  ClassFacts facts{.def = game != nullptr ? game->entity_class(classname) : nullptr};
  std::vector<std::string_view> names{classname};
  if (facts.def != nullptr) {
    for (const assets::ClassDef* ancestor : facts.def->lineage()) names.emplace_back(ancestor->name);
    names.insert(names.end(), facts.def->unknown_ancestors().begin(), facts.def->unknown_ancestors().end());
    facts.engine_class = facts.def->value("spawnclass");
  }
  facts.core = first_match(known_classes, names);
  const bool declared = facts.def != nullptr && facts.def->complete();
  if (facts.engine_class.empty() && !declared && facts.core != nullptr) facts.engine_class = facts.core->engine_class;

  facts.likely_class = facts.engine_class;
  for (const KnownClass* known : {facts.core, first_match(class_patterns, names)}) {
    if (known != nullptr && facts.likely_class.empty()) facts.likely_class = known->engine_class;
    // Of a class that is declared whole, only the keys tell whether it gives light.
    if (known != nullptr && !(declared && known->kind == light)) facts.kind_by_name = known->kind;
  }
  return facts;
}

bool engine_class_derives(std::string_view engine_class, std::string_view ancestor) {
  while (!engine_class.empty() && engine_class != ancestor) engine_class = parent_of_engine_class(engine_class);
  return !engine_class.empty();
}

EntityKind kind_of_engine_class(std::string_view engine_class) {
  for (; !engine_class.empty(); engine_class = parent_of_engine_class(engine_class))
    for (const auto& [name, kind] : engine_class_kinds)
      if (name == engine_class) return kind;
  return other;
}

}  // namespace game
}  // namespace d3map
