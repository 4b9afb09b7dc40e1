// What changed between two versions of a map, by meaning. docs/diff.md says what counts as a change.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "d3map/map.hpp"

namespace d3map::assets {
class Game;
}

namespace d3map::diff {

/// `renamed` and `keys` happen only to entities, and the last three only to primitives.
enum class ChangeKind { added, removed, renamed, moved, keys, reshaped, retextured, reparented };
std::string_view to_string(ChangeKind kind);

struct KeyChange {
  std::string_view key;
  std::optional<std::string_view> before;
  std::optional<std::string_view> after;
};

struct MaterialChange {
  std::string_view before;
  std::string_view after;
  /// Faces of a brush or polygons of a mesh; 1 for a patch.
  std::size_t parts = 0;
};

/// A rotation in the world, and a stretch along the node's own axes.
struct Turn {
  /// Counter-clockwise seen from where the axis points, from -180 to 180.
  double degrees = 0;
  /// Of length 1. Its largest component is positive.
  Vec3 axis{0, 0, 1};
  Vec3 scale{1};
};

/// A node to which several things happened has a change for each.
struct Change {
  ChangeKind kind = ChangeKind::added;
  std::optional<Node> before;
  std::optional<Node> after;
  /// In the world, where the node is now or else was. A point for a point entity; empty if it is nowhere.
  Box bounds;
  /// Of a move.
  Vec3 offset{0};
  std::vector<KeyChange> keys;
  std::vector<MaterialChange> materials;
  /// Parts that keep their material, but not its alignment.
  std::size_t realigned = 0;
  /// Of a moved primitive, or of keys among which the orientation changed.
  std::optional<Turn> turn;

  Node node() const { return after ? *after : *before; }
};

/// The box around its primitives, or else its origin. Empty for the world and for an entity that is nowhere.
Box place_of(Entity entity);

/// Entities first, then primitives; each by kind of change and then in file order. An added or removed entity stands
/// for its primitives. The game gives the image sizes that Quake's faces depend on, and `texture_size` those that it
/// lacks. The maps must outlive the result.
std::vector<Change> compare(const Map& before, const Map& after, const assets::Game& game,
                            std::optional<Vec2> texture_size = std::nullopt);

}  // namespace d3map::diff
