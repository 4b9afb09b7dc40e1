#pragma once

#include <vector>

#include "diff/content.hpp"
#include "diff/pairing.hpp"

namespace d3map::diff {

struct PrimitiveChanges {
  std::vector<Change> changes;
  /// By the id of a new entity: how many of its primitives stayed where they were while its placement changed.
  std::vector<std::size_t> left_behind;
  /// New primitives that are their partners but for the spelling of numbers, and those that differ more.
  std::vector<Primitive> respelt;
  std::vector<Primitive> altered;

  /// Whether the new entity's primitives stayed where they were, so that its new origin moves nothing.
  bool only_pivot_moved(Entity after) const { return left_behind[after.id()] * 2 > after.child_count(); }
};

/// Whether one version of an entity may mark with an origin brush what the other marks with an `origin` key.
bool swaps_kind_of_pivot(Entity a, Entity b);

/// The entities must have been paired. Pairs the primitives too.
PrimitiveChanges compare_primitives(const Map& before, const Map& after, const Images& images, Pairing& pairing);

}  // namespace d3map::diff
