// Runs the rules on a map.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "lint/context.hpp"
#include "lint/findings.hpp"
#include "lint/plan.hpp"

namespace d3map::lint {

/// The key that silences rules on an entity and its primitives. On the worldspawn it also covers the whole file's.
inline constexpr std::string_view suppression_key = "d3lint_ignore";

struct Skipped {
  const Rule* rule;
  std::string reason;
};

struct Report {
  /// Keeps the rules alive.
  std::shared_ptr<const Registry> registry;
  /// In the order of the file.
  std::vector<Finding> findings;
  std::vector<Skipped> skipped;
  /// How many findings a suppression key has hidden.
  std::size_t suppressed = 0;
};

Report check(const Context& context, const Plan& plan);

}  // namespace d3map::lint
