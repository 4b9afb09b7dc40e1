// What a change of dialect does to entities: pivots, groups and the keys that go with them.
#pragma once

#include <deque>
#include <string>
#include <unordered_map>
#include <vector>

#include "convert/primitive_conversion.hpp"
#include "format/translation.hpp"
#include "game/spawn.hpp"
#include "geometry/pivot.hpp"

namespace d3map::convert {

/// What is to be printed.
struct MapForm {
  format::Notation notation = format::Notation::text;
  format::Dialect dialect = format::Dialect::doom3;
  /// Whether every primitive keeps its syntax, rather than taking the dialect's.
  bool as_written = false;
};

struct EntityPlan {
  std::vector<KeyValue> keys;
  Origins origins;
  /// The empty brush that stands in the graph for an origin brush to be written.
  std::optional<Node> origin_brush;
};

/// Adds and removes the primitives that the form calls for, so that the graph has the nodes of the output.
/// Keys are changed in the plans only: in the map, a new `origin` would change what its primitives mean.
class EntityPlans {
 public:
  EntityPlans(Map& map, const assets::Game& game, const MapForm& form, format::Remarks& remarks);
  const EntityPlan& of(Entity entity) const { return plans_[scene::node_record(entity).detail]; }

 private:
  /// The names of the entities that had each `targetname`.
  using Bearers = std::unordered_map<std::string_view, std::vector<std::string_view>>;

  EntityPlan& plan(Entity entity) { return plans_[scene::node_record(entity).detail]; }
  void set_key(Entity entity, std::string_view key, std::string value);
  void drop_origin(Entity entity);
  std::string_view planned(Entity entity, std::string_view key);
  bool needs_origin_key(Entity entity) const;

  void keep_writable_keys(Entity entity);
  void remove_meshes(Entity entity);
  void fit_keys_to_trenchbroom(Entity entity);
  void fit_primitives_to_trenchbroom(Entity entity);
  void pivot_to_key(Entity entity);
  void pivot_to_brush(Entity entity);
  void keep_groups_as_they_were();
  void name_by_targetnames();
  std::size_t retarget(Entity entity, const Bearers& bearers, std::size_t room);
  void name_brush_entities();

  Map& map_;
  game::Classes classes_;
  geometry::DeclaresOrigin declares_origin_;
  format::Dialect source_;
  MapForm form_;
  format::Remarks& remarks_;
  std::vector<EntityPlan> plans_;
  std::deque<std::string> values_;
};

}  // namespace d3map::convert
