// The rules' documentation, as Markdown that also reads well in a terminal.
#pragma once

#include <string>
#include <string_view>

#include "lint/registry.hpp"

namespace d3map::lint {

/// "safe", "unsafe", or empty.
std::string_view to_string(FixKind kind);

/// What the rule finds, why, and what to do, without a heading.
std::string explanation(const Rule& rule);
/// docs/rules.md
std::string reference(const Registry& registry);

}  // namespace d3map::lint
