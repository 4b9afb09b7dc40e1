// What the merge has broken, though each side was sound.
#pragma once

#include "merge/apply.hpp"

namespace d3map::merge {

/// Where to look for damage. It is taken from the plan before that is applied.
struct Suspects {
  explicit Suspects(const Plan& plan);

  /// Whether the side has taken something out of the world that may have sealed it.
  BySide<bool> opens_world;
  /// By the side's node ids: the entities that it has added or moved, and such primitives.
  BySide<std::vector<bool>> placed;
  /// The side that has removed the entity of that name.
  std::unordered_map<std::string_view, Side> removed_names;
  /// The ids in ours of entities that have primitives on both sides.
  std::vector<scene::NodeId> brush_models;
};

struct Evidence {
  const Suspects& suspects;
  const Lineages& lineages;
  /// It was ours, and still has that text as its source.
  const Level& result;
  const Level& theirs;
};

Result<std::vector<Damage>> find_damage(const Evidence& evidence);

}  // namespace d3map::merge
