// The requests that do more than print a table for each map.
#pragma once

#include "d3query/rendering.hpp"
#include "lua/sandbox.hpp"

namespace d3map::tools {

/// What is wrong with editing these inputs, or nothing.
std::optional<std::string> check_edit_targets(const Request& request, const Workspace& workspace);
/// Edits the map and saves or shows the result.
Result<MapReport> edit(const Request& request, Level& level);

Result<MapReport> run_script(const Request& request, const lua::Script& script, const query::Selection& selection);

/// Gives the exit code.
int report_unused(const Request& request, const Workspace& workspace);

}  // namespace d3map::tools
