// The rules' documentation, as Markdown that also reads well in a terminal.
#pragma once

#include <string>
#include <string_view>

#include "d3map/lint.hpp"

namespace d3map::tools {

/// "safe", "unsafe", or empty.
std::string_view to_string(FixKind kind);

/// What the rule finds, why, and what to do, without a heading.
std::string explanation(const RuleInfo& rule);
/// docs/rules.md
std::string reference(std::span<const RuleInfo> rules);

}  // namespace d3map::tools
