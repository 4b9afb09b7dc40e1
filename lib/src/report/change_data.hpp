#pragma once

#include <string>

#include "base/json.hpp"
#include "diff/summary.hpp"

namespace d3map::report {

/// What has changed since an older version of the map.
struct Comparison {
  /// That version's path.
  std::string against;
  diff::Summary summary;
};

/// The lines of d3diff, each with the shapes of what it is about, for page/changes.js.
base::Json changes_json(const Comparison& comparison);

}  // namespace d3map::report
