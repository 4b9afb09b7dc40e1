#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "lint/check.hpp"

namespace d3map::tools {

/// What came of one input. The map is gone by now, so the findings' nodes and fixes must not be used.
struct Outcome {
  std::string path;
  /// If there is one, nothing else is filled in.
  std::optional<Error> error;
  Profile profile = Profile::doom3;
  lint::Report report;
  /// The ids of the rules that were off, or skipped and not just in part.
  std::vector<std::string> rules_not_run;
  std::size_t baselined = 0;
  std::size_t fixed = 0;
  std::string diff;
  /// Whether it makes the run fail.
  bool fails = false;
  /// For the log: with -v, and unless -q.
  std::vector<std::string> details;
  std::vector<std::string> notes;
};

/// `entity 12 "door", primitive 3, at 10 20 30`, without the parts that are unknown.
std::string whereabouts(const lint::Finding& finding);
/// The message, the whereabouts and the remedy, for a format that has one field for them.
std::string full_message(const lint::Finding& finding);

}  // namespace d3map::tools
