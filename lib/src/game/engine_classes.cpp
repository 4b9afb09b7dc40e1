#include "game/engine_classes.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "base/words.hpp"

namespace d3map::game {
namespace {

struct Family {
  std::string_view parent;
  std::string_view children;
};

/// All of Doom 3, its expansion, RBDOOM and The Dark Mod, and Prey's door.
constexpr auto families = std::to_array<Family>({
    {"", "idEntity"},
    {"CBinaryFrobMover", "CFrobButton CFrobDoor CFrobHandle CFrobLever"},
    {"CFrobButton", "CMultiStateMoverButton"},
    {"CFrobHandle", "CFrobDoorHandle CFrobLockHandle"},
    {"idAFEntity_Base", "idAFEntity_ClawFourFingers idAFEntity_Gibbable idAFEntity_SteamPipe idAFEntity_Vehicle"},
    {"idAFEntity_Gibbable", "idAFEntity_Generic idAFEntity_WithAttachedHead idActor idAnimated"},
    {"idAFEntity_Vehicle", "idAFEntity_VehicleFourWheels idAFEntity_VehicleSimple idAFEntity_VehicleSixWheels"},
    {"idAFEntity_VehicleSixWheels", "idAFEntity_VehicleAutomated"},
    {"idAFEntity_WithAttachedHead", "idAFEntity_Harvest"},
    {"idAI", "CAIVehicle idAI_Vagary"},
    {"idActor", "idAI idPlayer"},
    {"idAnimatedEntity", "idAFAttachment idAFEntity_Base idTestModel idWeapon"},
    {"idBarrel", "idExplodingBarrel"},
    {"idCamera", "idCameraAnim idCameraView"},
    {"idDoor", "hhDoor"},
    {"idEntity",
     "CAbsenceMarker CBloodMarker CGrabber CMultiStateMoverPosition CObjectiveLocation CProjectileResult "
     "CRelationsEntity CTarget_ChangeEntityRelation CTarget_ItemRemove CTarget_SetEntityRelation "
     "CTarget_SetRelations CTarget_SetTeam EnvironmentProbe idActivator idAnimatedEntity idBeam idBrittleFracture "
     "idCamera idCombatNode idCursor3D idDamagable idDebris idEarthQuake idEntityFx idExplodable idForceField "
     "idFuncAASObstacle idFuncAASPortal idFuncMountedObject idFuncPortal idFuncRadioChatter idFuncSmoke idGrabber "
     "idHarvestable idItem idItemRemover idLight idLiquid idListener idLocationEntity idLocationSeparatorEntity "
     "idMoveable idMover idMover_Binary idMover_Periodic idMultiModelAF idPathCorner idPhantomObjects "
     "idPlayerStart idPortalEntity idPortalSky idProjectile idSecurityCamera idShaking idShockwave idSound "
     "idSpawnableEntity idSplinePath idSpring idStaticEntity idTarget idTextEntity idTrigger idTurret "
     "idVacuumEntity idVacuumSeparatorEntity idWorldspawn tdmPathFlee tdmPathGuard"},
    {"idEntityFx", "idTeleporter"},
    {"idFuncEmitter", "idFuncSplat"},
    {"idFuncMountedObject", "idFuncMountedWeapon"},
    {"idGuidedProjectile", "idSoulCubeMissile"},
    {"idItem", "idItemPowerup idItemTeam idMoveableItem idObjective idPDAItem idVideoCDItem"},
    {"idItemRemover", "idObjectiveComplete"},
    {"idMoveable", "CMeleeWeapon idBarrel"},
    {"idMoveableItem", "idMoveablePDAItem"},
    {"idMover", "CBinaryFrobMover CMultiStateMover idElevator"},
    {"idMover_Binary", "idDoor idPlat"},
    {"idMover_Periodic", "idBobber idPendulum idRiser idRotater"},
    {"idMultiModelAF", "idChain"},
    {"idPortalEntity", "idPortalSettingsEntity"},
    {"idProjectile", "idBFGProjectile idGuidedProjectile idHomingProjectile"},
    {"idStaticEntity", "CFrobLock CStaticMulti Seed idFuncEmitter idFuncShootProjectile idPeek tdmFuncShooter tdmVine"},
    {"idTarget",
     "CTarget_AddObjectives CTarget_CallScriptFunction CTarget_ChangeLockState CTarget_ChangeTarget "
     "CTarget_InterMissionTrigger CTarget_SetFrobable CTarget_SetObjectiveComponentState CTarget_SetObjectiveState "
     "CTarget_SetObjectiveVisibility CTarget_StartConversation idTarget_Achievement idTarget_CallObjectFunction "
     "idTarget_Checkpoint idTarget_Damage idTarget_EnableLevelWeapons idTarget_EnableStamina idTarget_EndLevel "
     "idTarget_FadeEntity idTarget_FadeSoundClass idTarget_Give idTarget_GiveEmail idTarget_GiveSecurity "
     "idTarget_LevelTrigger idTarget_LightFadeIn idTarget_LightFadeOut idTarget_LockDoor idTarget_PostScriptEvent "
     "idTarget_Remove idTarget_RemoveWeapons idTarget_RumbleJoystick idTarget_SessionCommand idTarget_SetFov "
     "idTarget_SetGlobalShaderTime idTarget_SetInfluence idTarget_SetKeyVal idTarget_SetModel "
     "idTarget_SetPrimaryObjective idTarget_SetShaderParm idTarget_SetShaderTime idTarget_Show idTarget_Tip "
     "idTarget_WaitForButton"},
    {"idTrigger",
     "idTrigger_Count idTrigger_EntityName idTrigger_Fade idTrigger_Hurt idTrigger_Multi idTrigger_Timer "
     "idTrigger_Touch"},
    {"idTrigger_Multi", "idTrigger_Flag"},
});

const Family* family_of(std::string_view engine_class) {
  static const auto by_child = [] {
    std::unordered_map<std::string_view, const Family*> table;
    for (const Family& family : families)
      for (const std::string_view child : base::split_words(family.children)) table.emplace(child, &family);
    return table;
  }();
  const auto found = by_child.find(engine_class);
  return found == by_child.end() ? nullptr : found->second;
}

}  // namespace

std::string_view parent_of_engine_class(std::string_view engine_class) {
  if (const Family* family = family_of(engine_class)) return family->parent;
  // Quake 4, Prey and mods add to these two families.
  if (engine_class.starts_with("idTrigger_")) return "idTrigger";
  return engine_class.starts_with("idTarget") ? "idTarget" : "";
}

std::vector<std::string_view> engine_classes() {
  std::vector<std::string_view> names;
  for (const Family& family : families)
    for (const std::string_view child : base::split_words(family.children)) names.push_back(child);
  std::ranges::sort(names);
  return names;
}

}  // namespace d3map::game
