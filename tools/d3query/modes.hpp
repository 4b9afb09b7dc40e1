// The requests that do more than print a table for each map.
#pragma once

#include "audit/script/sandbox.hpp"
#include "d3query/rendering.hpp"

namespace d3map::tools {

/// What is wrong with editing these inputs, or nothing.
std::optional<std::string> check_edit_targets(const Request& request, const std::vector<Input>& inputs);
/// Edits the map and saves or shows the result. The selection's context is not valid afterwards.
Result<MapReport> edit(const Request& request, const audit::Selection& selection, const Input& input, Map& map);

Result<MapReport> run_script(const Request& request, const audit::Script& script, const audit::Selection& selection);

/// Gives the exit code.
int report_unused(const Request& request, const Workspace& workspace, const std::vector<Input>& inputs);

}  // namespace d3map::tools
