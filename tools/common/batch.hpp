// Works on many maps in parallel, and writes one report on them in the order of the inputs.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/function_ref.hpp"
#include "base/json.hpp"
#include "base/os.hpp"
#include "common/workspace.hpp"

namespace d3map::tools {

struct MapReport {
  /// In the chosen format. For JSON, use json_report().
  std::string text;
  /// For standard error, unless -q.
  std::vector<std::string> notes;
  int exit_code = exit_ok;
};

/// Like open_output(), but refuses to replace one of the inputs.
Result<base::OutputFile> open_report(const std::string& path, const std::vector<Input>& inputs);

/// One element of the document's "maps": "path", then the fields.
MapReport json_report(const std::string& path, base::Json fields);

struct BatchLayout {
  /// The first line, if the format is CSV.
  std::string csv_header;
  /// Whether text reports get a blank line between them.
  bool spaced = true;
};

/// Gives the exit code: the worst of the maps'. A map that fails is logged, is listed with "error" in JSON, and does
/// not stop the others.
int report_on_maps(const CommandLine& command_line, const CommonOptions& options, const BatchLayout& layout,
                   base::FunctionRef<Result<MapReport>(LoadedMap&)> report);

/// The same for a tool that loads its inputs itself.
int report_on_inputs(const std::vector<Input>& inputs, const CommonOptions& options, const BatchLayout& layout,
                     base::FunctionRef<Result<MapReport>(const Input&, std::vector<std::string>& details)> report);

}  // namespace d3map::tools
