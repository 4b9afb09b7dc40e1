#pragma once

#include <string_view>

#include "d3map/result.hpp"
#include "lint/rule.hpp"

namespace d3map::config {
struct Settings;
}

namespace d3map::lint {

/// The rules that can be chosen from: the built-in ones, and those that a project adds.
class Registry {
 public:
  /// Holds the built-in rules.
  Registry();

  /// Fails if an id is taken, or is not lower-case words joined by hyphens.
  Status add(std::string_view family, Rules rules);

  /// Family by family.
  const Rules& rules() const { return rules_; }
  /// Null if there is none.
  const Rule* find(std::string_view id) const;
  void replace_check(std::string_view id, decltype(Rule::check) check);

 private:
  Rules rules_;
};

/// With the rules that the settings describe. audit::registry_with_scripts() adds those of their scripts.
Result<Registry> registry_for(const config::Settings& settings);

}  // namespace d3map::lint
