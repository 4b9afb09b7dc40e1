// Carries what one side has done to a primitive's textures over to the other side's version of it.
#pragma once

#include "merge/plan.hpp"

namespace d3map::merge {

struct EditedPrimitive {
  Primitive primitive;
  const PrimitiveEdit& edit;
};

struct SurfaceMerge {
  std::vector<SurfaceStep> steps;
  /// What each has done to the surfaces on which they disagree. Both are empty if there are none.
  std::vector<std::string> taken_did;
  std::vector<std::string> giver_did;
  /// Whether the giver has changed a surface that the taken version no longer has.
  bool has_homeless = false;
};

/// Where the two disagree, `giver_wins` decides.
SurfaceMerge merge_surfaces(const EditedPrimitive& taken, const EditedPrimitive& giver, bool giver_wins);

/// For a person, such as "moved it by (0 0 8), made it textures/stone".
std::string describe(const EditedPrimitive& version);

}  // namespace d3map::merge
