#include "spatial/spawn_args.hpp"

#include <algorithm>
#include <array>

#include "assets/game.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "geometry/pivot.hpp"
#include "math/vector_text.hpp"

namespace d3map::spatial {
namespace {

struct Known {
  std::string_view name;
  SpawnClass spawn_class;
};

constexpr auto spawn_classes = std::to_array<Known>({
    {"idLight", SpawnClass::light},
    {"idRotater", SpawnClass::rotater},
    {"idBobber", SpawnClass::bobber},
    {"idPendulum", SpawnClass::pendulum},
    {"idDoor", SpawnClass::door},
    {"hhDoor", SpawnClass::door},
    {"CBinaryFrobMover", SpawnClass::frob_mover},
    {"CFrobDoor", SpawnClass::frob_mover},
    {"CFrobDoorHandle", SpawnClass::frob_mover},
    {"CFrobHandle", SpawnClass::frob_mover},
    {"CFrobLockHandle", SpawnClass::frob_mover},
    {"CFrobLever", SpawnClass::frob_mover},
    {"CFrobButton", SpawnClass::frob_mover},
});

/// Patterns for the names of the base games' classes.
constexpr auto core_classes = std::to_array<Known>({
    {"light", SpawnClass::light},
    {"light_*", SpawnClass::light},
    {"func_rotating", SpawnClass::rotater},
    {"func_bobbing", SpawnClass::bobber},
    {"func_pendulum", SpawnClass::pendulum},
    {"func_door", SpawnClass::door},
    {"atdm:mover_binarymover_base", SpawnClass::frob_mover},
    {"atdm:mover_door*", SpawnClass::frob_mover},
    {"atdm:mover_lever", SpawnClass::frob_mover},
    {"atdm:mover_button", SpawnClass::frob_mover},
    {"atdm:mover_*handle", SpawnClass::frob_mover},
    {"atdm:door_*hinge*", SpawnClass::frob_mover},
    {"atdm:arched*_*x*", SpawnClass::frob_mover},
});

}  // namespace

SpawnArgs::SpawnArgs(Entity entity, const assets::Game* game)
    : entity_(entity), class_(game != nullptr ? game->entity_class(entity.classname()) : nullptr) {}

std::optional<std::string_view> SpawnArgs::find(std::string_view key) const {
  if (const std::optional<std::string_view> own = entity_.find(key)) return own;
  return class_ != nullptr ? class_->find(key) : std::nullopt;
}

double SpawnArgs::number(std::string_view key, double fallback) const {
  const std::optional<std::string_view> text = find(key);
  return text ? base::leading_number(*text) : fallback;
}

bool SpawnArgs::flag(std::string_view key, bool fallback) const {
  const std::optional<std::string_view> text = find(key);
  return text ? base::leading_integer(*text) != 0 : fallback;
}

Vec3 SpawnArgs::vector(std::string_view key, const Vec3& fallback) const {
  const std::optional<std::string_view> text = find(key);
  return text ? math::parse_vector(*text) : fallback;
}

bool SpawnArgs::class_matches(std::string_view glob) const {
  const auto matches = [&](std::string_view name) { return base::matches_glob(name, glob); };
  return matches(entity_.classname()) ||
         (class_ != nullptr && std::ranges::any_of(class_->unknown_ancestors(), matches));
}

SpawnClass SpawnArgs::spawn_class() const {
  if (const std::optional<std::string_view> name = find("spawnclass")) {
    const auto known = std::ranges::find(spawn_classes, *name, &Known::name);
    return known == spawn_classes.end() ? SpawnClass::other : known->spawn_class;
  }
  for (const Known& known : core_classes)
    if (class_ != nullptr ? class_->inherits(known.name) || class_matches(known.name) : class_matches(known.name))
      return known.spawn_class;
  if (class_ != nullptr && class_->complete()) return SpawnClass::other;
  // Editors write these keys for one kind of entity only.
  if (find("light_radius") || find("light_target")) return SpawnClass::light;
  if (class_matches("atdm:*door*") && (find("rotate") || find("translate"))) return SpawnClass::frob_mover;
  return SpawnClass::other;
}

Pose rest_pose(const SpawnArgs& args) {
  const Transform placement = args.entity().placement();
  // Entity::placement() knows `func_door`, but not the classes that inherit from it.
  const bool unturned = args.entity_class() != nullptr && placement.axes != Mat3(1) && !args.find("movedir") &&
                        args.spawn_class() == SpawnClass::door;
  const Mat3 rotation = unturned ? Mat3(1) : placement.axes;
  const Vec3 pivot = geometry::pivot_of(args.entity()).value_or(Vec3(0));
  return {placement.origin + rotation * pivot, pivot, rotation, !args.flag("hide")};
}

}  // namespace d3map::spatial
