// Which rules run, and how severe their findings are.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "config/settings.hpp"
#include "lint/registry.hpp"

namespace d3map::lint {

struct Plan {
  struct Step {
    const Rule* rule;
    /// Set by the configuration.
    std::optional<Severity> severity;
  };

  /// The registry's, which must outlive the plan.
  std::span<const Rule> all_rules;
  /// In the registry's order.
  std::vector<Step> steps;

  /// Nothing if the rule does not run.
  std::optional<Severity> severity_of(const Rule& rule) const;
  RuleInfo info(const Rule& rule) const;
};

/// Starts from the rules that are on by default, then applies the settings' choices, then `last`.
/// Fails for a name that matches no rule.
Result<Plan> make_plan(const Registry& registry, const config::Settings& settings, const config::RuleChoice& last = {});

/// Whether a name, a pattern or `all` stands for the rule.
bool names_rule(std::string_view name, const Rule& rule);
/// `there is no rule "name"`, with a suggestion.
std::string no_such_rule(std::string_view name, std::span<const Rule> rules);

}  // namespace d3map::lint
