// An entity's keys as the game sees them at spawn, and what kind of thing that makes it.
#pragma once

#include <optional>
#include <string_view>

#include "d3map/controller.hpp"
#include "d3map/node.hpp"

namespace d3map::assets {
class EntityClass;
class Game;
}  // namespace d3map::assets

namespace d3map::spatial {

/// The game's C++ classes that matter to a scene.
enum class SpawnClass { other, light, rotater, bobber, pendulum, door, frob_mover };

/// The map's keys, with the entityDef's filling the gaps.
class SpawnArgs {
 public:
  /// The game may be null.
  SpawnArgs(Entity entity, const assets::Game* game);

  Entity entity() const { return entity_; }
  /// Null if the game does not declare it.
  const assets::EntityClass* entity_class() const { return class_; }
  std::optional<std::string_view> find(std::string_view key) const;
  std::string_view value(std::string_view key) const { return find(key).value_or(std::string_view()); }
  double number(std::string_view key, double fallback) const;
  bool flag(std::string_view key, bool fallback = false) const;
  Vec3 vector(std::string_view key, const Vec3& fallback = Vec3(0)) const;

  /// From `spawnclass`; where that cannot be known, from the name of the class or of an ancestor.
  SpawnClass spawn_class() const;
  /// Whether the name of the class, or of an ancestor that is not declared, matches.
  bool class_matches(std::string_view glob) const;

 private:
  Entity entity_;
  const assets::EntityClass* class_;
};

/// The pose that the map gives an entity, relative to the root.
Pose rest_pose(const SpawnArgs& args);

}  // namespace d3map::spatial
