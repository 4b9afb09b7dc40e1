// Script files, and the lint rules in them.
#pragma once

#include <filesystem>

#include "audit/script/session.hpp"
#include "lint/check.hpp"

namespace d3map::audit {

Result<Script> read_script(const std::filesystem::path& file);

/// Adds the rules in the files that the settings name. Each check runs its script afresh. If that fails, it is a
/// finding of the rule, placed in the script.
Status add_script_rules(lint::Registry& registry, const config::Settings& settings);

/// The reports of a finished run as findings: located, sorted and suppressed as those of lint rules are.
/// `output` must outlive the result.
lint::Report findings_of(ScriptOutput& output, const lint::Context& context);

}  // namespace d3map::audit
