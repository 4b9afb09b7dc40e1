// Decides what a mission's release holds, and whether it is fit to be released.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "pack/contents.hpp"

namespace d3map::pack {

struct ReleaseOptions {
  std::filesystem::path mission;
  /// The pk4 that is to be written. It may be empty.
  std::filesystem::path output;
  std::vector<std::string> excluded;
  /// Leaves out what nothing reaches.
  bool prune = false;
};

struct Release {
  Contents contents;
  /// Those of lint, the `release-*` rules included, and those that only packing finds. Each is listed once.
  std::vector<Finding> findings;
  std::vector<SkippedRule> skipped;
  /// How many findings a baseline has hidden.
  std::size_t baselined = 0;
  /// Lines for a log, as Level::provenance() gives them.
  std::vector<std::string> provenance;

  std::size_t count(Severity severity) const;
};

/// Changes no file. Fails if the mission or its settings cannot be read, or if the output would replace an input.
Result<Release> plan_release(const Project& project, const ReleaseOptions& options);

}  // namespace d3map::pack
