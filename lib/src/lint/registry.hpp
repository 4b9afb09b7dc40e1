#pragma once

#include <string_view>

#include "lint/rule.hpp"

namespace d3map::lint {

/// The rules that can be chosen from: the built-in ones, and those that a project adds.
class Registry {
 public:
  /// Holds the built-in rules.
  Registry();

  /// Fails if an id is taken, or is not lower-case words joined by hyphens.
  Status add(std::string_view heading, Rules rules);

  /// Heading by heading.
  const Rules& rules() const { return rules_; }
  /// Null if there is none.
  const Rule* find(std::string_view id) const;

 private:
  Rules rules_;
};

}  // namespace d3map::lint
