// Finds the pairs among primitives that are alike without being identical. Each primitive is compared with a bounded
// number of others, so that heaps of them in one place take no longer than others.
#pragma once

#include <cstdint>
#include <vector>

#include "base/function_ref.hpp"
#include "diff/content.hpp"

namespace d3map::diff {

struct Candidate {
  Primitive primitive;
  /// The same for primitives of an entity and of its partner.
  std::uint64_t owner = 0;
  /// From the old placement of its entity to the new one. Only in the old map.
  Transform carried;
  Content content;
  bool paired = false;
};

struct Candidates {
  std::vector<Candidate*> before;
  std::vector<Candidate*> after;
};

/// Told of each pair, after both have been marked as paired.
using PairVisitor = base::FunctionRef<void(const Candidate& before, const Candidate& after)>;

/// Only candidates of one group at the same spot, within tolerance, are offered as a pair.
struct Spot {
  std::uint64_t group = 0;
  Vec3 point{0};
};

void pair_at_same_spot(const Candidates& candidates, base::FunctionRef<Spot(const Candidate&)> spot_of,
                       base::FunctionRef<bool(const Candidate& before, const Candidate& after)> acceptable,
                       PairVisitor visit);

/// Those of one entity with the same form and materials in another place. Among equals it prefers the offset that
/// most pairs share, as a mapper moves a selection, and then the shortest.
void pair_translated(const Candidates& candidates, PairVisitor visit);

/// Those of one entity with the same form and materials that a rotation takes to each other; the nearest first.
void pair_turned(const Candidates& candidates, PairVisitor visit);

/// Those of one entity that overlap, and have half of their planes or a third of their points in common.
void pair_reshaped(const Candidates& candidates, PairVisitor visit);

}  // namespace d3map::diff
