// A merge is planned on the three maps as they were read, and then carried out as edits of ours.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "level/level_state.hpp"
#include "merge/branch.hpp"
#include "merge/sides.hpp"

namespace d3map::merge {

/// Gives ours the key, or takes it away.
struct KeyStep {
  std::string_view key;
  std::optional<std::string> value;
  /// The index of the key of theirs that says just this.
  std::optional<std::size_t> as_theirs;
};

struct EntityPlan : Lineage<Entity> {
  bool stays = true;
  /// One side removed it and the other changed it, which is one conflict for the entity and all that is in it.
  bool disputed = false;
  std::string name;
  /// Whose `origin` it gets, and whether that differs from ours.
  Side origin_from = Side::ours;
  bool origin_changes = false;
  /// To ours, or if that has no such entity, to theirs.
  std::vector<KeyStep> key_steps;
  std::optional<Entity> result;
};

/// What the other side has done to a face, a patch or a polygon, in the terms of the version that is taken.
struct SurfaceStep {
  std::size_t part = 0;
  std::optional<std::string_view> material;
  std::optional<FaceTexture> texture;
  std::optional<std::string_view> flags;
  /// The texture coordinates of a whole patch or mesh.
  std::vector<Vec2> coordinates;
};

struct PrimitiveStep : Lineage<Primitive> {
  /// Into Plan::entities. Nothing removes the primitive.
  std::optional<std::size_t> owner;
  /// Whose text it gets, and that text's file origin.
  Side taken = Side::ours;
  Vec3 file_origin{0};
  std::vector<SurfaceStep> surfaces;
  /// From its local space on that side to the one in the result.
  Transform to_local;
};

struct Dispute {
  Conflict conflict;
  /// What it is about, in the result.
  std::optional<std::size_t> entity;
  std::optional<Primitive> ours;
  /// For the marker to hold, with its placement.
  std::optional<Primitive> theirs;
  Transform their_placement;
};

struct Plan {
  const LevelState& base;
  BySide<const LevelState*> sides;
  BySide<Branch*> branches;
  std::optional<Side> winner;

  /// The same addition on both sides: the partner of each such node of theirs, and of ours, by its id.
  BySide<std::unordered_map<scene::NodeId, Node>> twins;
  /// Those of the base in its order, then the new ones of ours, then of theirs.
  std::vector<EntityPlan> entities;
  /// Into `entities`, by node id.
  std::vector<std::size_t> plan_of_base;
  BySide<std::vector<std::size_t>> plan_of;
  std::vector<PrimitiveStep> primitives;
  std::vector<Dispute> disputes;
  std::vector<Renaming> renamings;

  /// While a conflict is open, the map has ours.
  Side favoured() const { return winner.value_or(Side::ours); }
};

/// The stages, in their order. Each is in the file of its name.
void find_twins(Plan& plan);
void plan_entities(Plan& plan);
void plan_primitives(Plan& plan);

/// Such as "lamp_1 (light)" or "a brush of worldspawn".
std::string subject_of(Node node);
/// Where to go and look. For the world and others that are nowhere, the first entity that has an origin.
Vec3 position_of(Entity entity);

}  // namespace d3map::merge
