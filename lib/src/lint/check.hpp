// Runs the rules on a map.
#pragma once

#include "lint/findings.hpp"
#include "lint/plan.hpp"

namespace d3map::lint {

/// The key that silences rules on an entity and its primitives. On the worldspawn it also covers the whole file's.
inline constexpr std::string_view suppression_key = "d3lint_ignore";

/// A report whose findings still have their nodes and fixes.
struct Checked {
  /// Without findings.
  LintReport report;
  /// In the order of the file.
  std::vector<Draft> drafts;
};

Checked run_rules(const LevelState& level, const Plan& plan);
/// Neither applies a baseline nor decides whether the report fails.
LintReport check(const LevelState& level, const Plan& plan);

}  // namespace d3map::lint
