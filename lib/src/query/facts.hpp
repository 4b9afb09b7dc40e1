// What queries and scripts can ask about a node, beyond what the graph holds.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "format/editor_data.hpp"
#include "level/level_state.hpp"
#include "level/sight_of.hpp"
#include "world/world.hpp"

namespace d3map::query {

/// Around its primitives. An entity without any is the point at its origin, so game data makes no difference.
/// Empty if it is nowhere, as the worldspawn is: it would be near everything.
Box extent_of(const LevelState& level, Node node);
/// An entity's origin if it has one, else the middle of the extent.
std::optional<Vec3> position_of(const LevelState& level, Node node);

/// Of a primitive, or of all an entity's primitives. Sorted, and each spelling once.
std::vector<std::string_view> materials_of(Node node);

/// From the map's side file, or from within a `.mapx`. For LevelState::shared().
class Layers {
 public:
  explicit Layers(const LevelState& level);
  /// Fails if there is no side file, or it does not fit the map.
  const Status& status() const { return status_; }
  const std::vector<format::Layer>& all() const { return data_.layers; }
  std::vector<std::string_view> of(Node node) const;

 private:
  Status status_ = success;
  format::EditorData data_;
};

/// For LevelState::shared().
class Areas {
 public:
  explicit Areas(const LevelState& level);
  const world::World& world() const { return world_; }
  /// Fails unless the map is sealed.
  Status status() const;
  /// By area: the name of its location entity, or empty.
  const std::vector<std::string_view>& locations() const { return locations_; }
  /// Sorted: the one that a point entity is in, or those that the node's extent touches.
  std::vector<world::AreaId> of(Node node) const;

 private:
  const LevelState& level_;
  const world::World& world_;
  std::vector<std::string_view> locations_;
};

/// For LevelState::shared().
class Seen {
 public:
  explicit Seen(const LevelState& level);
  /// Fails if it is not known where the player can go. Ask before `sight()`.
  Status status() const;
  const sight::Sight& sight() const { return *sight_; }

 private:
  const LevelState& level_;
  const sight::Sight* sight_;
};

}  // namespace d3map::query
