// Script files, and the lint rules in them.
#pragma once

#include <filesystem>

#include "audit/script/session.hpp"
#include "lint/check.hpp"

namespace d3map::audit {

Result<Script> read_script(const std::filesystem::path& file);

/// With the rules in the files that the settings name. Each check runs its script afresh. If that fails, it is a
/// finding of the rule, placed in the script.
Result<lint::Registry> registry_with_scripts(const config::Settings& settings);
/// As lint::make_plan(), with that registry.
Result<lint::Plan> plan_with_scripts(const config::Settings& settings, const config::RuleChoice& last = {});

/// The reports of a finished run as findings: located, sorted and suppressed as those of lint rules are.
/// `output` must outlive the result.
lint::Report findings_of(ScriptOutput& output, const lint::Context& context);

}  // namespace d3map::audit
