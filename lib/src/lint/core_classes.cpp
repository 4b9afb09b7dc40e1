#include "lint/core_classes.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"

namespace d3map::lint {
namespace {

constexpr CoreClass::Shape point_shape = CoreClass::Shape::point;

constexpr auto known_classes = std::to_array<CoreClass>({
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

/// Each class and its parent, as far as rules ask.
constexpr auto parents = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"idTrigger_Multi", "idTrigger"},
    {"idTrigger_EntityName", "idTrigger"},
    {"idTrigger_Timer", "idTrigger"},
    {"idTrigger_Count", "idTrigger"},
    {"idTrigger_Hurt", "idTrigger"},
    {"idTrigger_Fade", "idTrigger"},
    {"idTrigger_Touch", "idTrigger"},
    {"idItemPowerup", "idItem"},
    {"idObjective", "idItem"},
    {"idVideoCDItem", "idItem"},
    {"idPDAItem", "idItem"},
    {"idMoveableItem", "idItem"},
    {"idMoveablePDAItem", "idMoveableItem"},
    {"idAI", "idActor"},
    {"idPlayer", "idActor"},
    {"idBarrel", "idMoveable"},
    {"idExplodingBarrel", "idBarrel"},
    {"idFuncEmitter", "idStaticEntity"},
});

}  // namespace

std::span<const CoreClass> core_classes() { return known_classes; }

const CoreClass* core_class(std::string_view name) {
  const auto found = std::ranges::find_if(
      known_classes, [&](const CoreClass& each) { return base::same_ignoring_case(each.name, name); });
  return found == known_classes.end() ? nullptr : &*found;
}

bool engine_class_derives(std::string_view engine_class, std::string_view ancestor) {
  while (engine_class != ancestor) {
    const auto link = std::ranges::find_if(parents, [&](const auto& each) { return each.first == engine_class; });
    if (link == parents.end()) return false;
    engine_class = link->second;
  }
  return true;
}

}  // namespace d3map::lint
