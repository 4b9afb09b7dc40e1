#pragma once

#include <vector>

#include "diff/diff.hpp"
#include "diff/pairing.hpp"

namespace d3map::diff {

struct PrimitiveChanges {
  std::vector<Change> changes;
  /// By the id of a new entity: how many of its primitives stayed where they were while its placement changed.
  std::vector<std::size_t> left_behind;
};

/// The entities must have been paired.
PrimitiveChanges compare_primitives(const Map& before, const Map& after, const assets::Game& game, Pairing& pairing);

}  // namespace d3map::diff
