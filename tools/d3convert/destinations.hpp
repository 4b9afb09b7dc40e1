// Where each input's result goes. It is settled for the whole batch before anything is written.
#pragma once

#include <filesystem>
#include <vector>

#include "common/batch.hpp"
#include "d3convert/arguments.hpp"

namespace d3map::tools {

struct Destinations {
  /// By input. Empty for standard output, and for an input that cannot be read.
  std::vector<std::filesystem::path> files;
  /// Whether they mirror the inputs within a folder, which is made as needed.
  bool mirrored = false;
  /// Reasons to write nothing at all.
  std::vector<Error> refusals;
};

/// The error is one of usage.
Result<Destinations> plan_destinations(const Workspace& workspace, const convert::WriteOptions& options);

}  // namespace d3map::tools
