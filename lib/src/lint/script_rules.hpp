// The lint rules in Lua files.
#pragma once

#include "lint/check.hpp"
#include "lua/session.hpp"

namespace d3map::lint {

/// The built-in rules, those that the settings describe, and those in their scripts. Each check of the last runs its
/// script afresh. If that fails, it is a finding of the rule, placed in the script.
Result<Registry> registry_for(const config::Settings& settings, const lua::ThreadTaker& take_stuck_thread = {});

/// The reports of a finished run as findings: located, sorted and suppressed as those of lint rules are.
LintReport findings_of(const lua::ScriptOutput& output, const LevelState& level);

}  // namespace d3map::lint
