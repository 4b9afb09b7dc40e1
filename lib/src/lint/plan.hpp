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

  std::shared_ptr<const Registry> registry;
  /// In the registry's order.
  std::vector<Step> steps;

  /// Nothing if the rule does not run.
  std::optional<Severity> severity_of(const Rule& rule) const;
};

/// Starts from the rules that are on by default, then applies the settings' choices, then `last`.
/// Fails for a name that matches no rule.
Result<Plan> make_plan(std::shared_ptr<const Registry> registry, const config::Settings& settings,
                       const config::RuleChoice& last = {});
/// The same with registry_for(settings).
Result<Plan> make_plan(const config::Settings& settings, const config::RuleChoice& last = {});

/// Whether a name, a pattern or `all` stands for the rule.
bool names_rule(std::string_view name, const Rule& rule);
/// `there is no rule "name"`, with a suggestion.
std::string no_such_rule(std::string_view name, const Registry& registry);

}  // namespace d3map::lint
