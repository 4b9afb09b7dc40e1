// What a game's files, or its catalog, say about its classes and assets.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "d3map/node.hpp"
#include "d3map/profile.hpp"
#include "d3map/result.hpp"

namespace d3map {

namespace assets {
class Game;
}

enum class AssetKind { entity_class, material, model, skin, sound, particle };

/// A `light` is any entity that gives light, such as a lamp, but an AI with a torch is an `ai`. A `door` can shut a
/// visportal. Where the game's data is absent, the name of the class decides.
enum class EntityKind : std::uint8_t { player, ai, path, door, item, light, sound, logic, location, model, other };
D3MAP_API std::string_view to_string(EntityKind kind);

/// A handle that keeps the data alive. Files are read when first needed, and any thread may ask.
class D3MAP_API Game {
 public:
  explicit Game(std::shared_ptr<const assets::Game> data) : data_(std::move(data)) {}

  Profile profile() const;
  /// Whether the base game is present, so that what is not found does not exist.
  bool is_whole() const;
  /// Sorted, in lower case.
  std::span<const std::string> names(AssetKind kind) const;
  /// The entity's own value, or else that of its class.
  std::optional<std::string_view> spawn_value(Entity entity, std::string_view key) const;
  EntityKind kind_of(Entity entity) const;
  /// By its game path, such as "def/doors.def". Fails for a file that only a catalog lists.
  Result<std::string> read(std::string_view path) const;

 private:
  std::shared_ptr<const assets::Game> data_;
};

}  // namespace d3map
