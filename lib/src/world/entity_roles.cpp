#include "world/entity_roles.hpp"

#include <algorithm>
#include <array>

#include "assets/game.hpp"
#include "base/text.hpp"

namespace d3map::world {
namespace {

struct KnownClass {
  std::string_view name;
  std::string_view spawnclass;
  Role role;
};

constexpr auto known_classes = std::to_array<KnownClass>({
    {"info_location", "idLocationEntity", Role::location},
    {"info_locationseparator", "idLocationSeparatorEntity", Role::location_separator},
    {"info_vacuumseparator", "idVacuumSeparatorEntity", Role::vacuum_separator},
    {"info_portalsettings", "idPortalEntity", Role::portal_settings},
    {"func_portal", "idFuncPortal", Role::portal_switch},
    {"func_door", "idDoor", Role::door},
    {"func_door", "hhDoor", Role::door},
    {"atdm:mover_door", "CFrobDoor", Role::door},
    {"atdm:mover_door_sliding", "CFrobDoor", Role::door},
});

/// The Dark Mod has a class for each door model, such as `atdm:door_104x56_3hinge` and `atdm:arched01_111x40_left`.
bool is_named_like_a_door(std::string_view classname) {
  return (base::starts_ignoring_case(classname, "atdm:door_") ||
          base::starts_ignoring_case(classname, "atdm:arched")) &&
         !base::matches_glob(classname, "*handle*");
}

}  // namespace

Role role_of(Entity entity, const assets::Game& game) {
  const std::string_view classname = entity.classname();
  const assets::EntityClass* def = game.entity_class(classname);
  const std::string_view spawnclass = def != nullptr ? def->value("spawnclass") : std::string_view();
  const auto known = std::ranges::find_if(known_classes, [&](const KnownClass& each) {
    return spawnclass == each.spawnclass || base::same_ignoring_case(classname, each.name) ||
           (def != nullptr && spawnclass.empty() && def->inherits(each.name));
  });
  if (known != known_classes.end()) return known->role;
  return spawnclass.empty() && is_named_like_a_door(classname) ? Role::door : Role::none;
}

}  // namespace d3map::world
