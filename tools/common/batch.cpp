#include "common/batch.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/parallel.hpp"
#include "common/log.hpp"
#include "common/output.hpp"

namespace d3map::tools {
namespace {

/// Replacing a map with the report on it is never what was meant.
bool is_one_of(const std::string& path, const std::vector<Input>& inputs) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) &&
         std::any_of(inputs.begin(), inputs.end(), [&](const Input& input) {
           return std::filesystem::equivalent(input.file_on_disk(), path, ignored);
         });
}

}  // namespace

Result<base::OutputFile> open_report(const std::string& path, const std::vector<Input>& inputs) {
  if (is_one_of(path, inputs)) return Error{.message = "the output would replace an input", .path = path};
  return open_output(path);
}

MapReport json_report(const std::string& path, base::Json fields) {
  base::Json entry{{"path", path}};
  for (auto field = fields.begin(); field != fields.end(); ++field)
    base::add_member(entry, field.key(), std::move(*field));
  return {.text = base::format_json(entry, 2)};
}

int report_on_inputs(const std::vector<Input>& inputs, const CommonOptions& options, const BatchLayout& layout,
                     base::FunctionRef<Result<MapReport>(const Input&, std::vector<std::string>&)> report) {
  Result<base::OutputFile> output = open_report(options.output, inputs);
  if (!output) {
    log_error(output.error());
    return exit_trouble;
  }
  const bool json = options.format == "json";
  if (json) output->write("{\n  \"schema\": 1,\n  \"maps\": [");
  if (options.format == "csv" && !layout.csv_header.empty()) output->write(layout.csv_header + '\n');

  int exit_code = exit_ok;
  bool first = true;
  const auto emit = [&](const MapReport& part) {
    for (const std::string& note : part.notes) log_note(note);
    exit_code = std::max(exit_code, part.exit_code);
    if (part.text.empty()) return;
    if (json) output->write(first ? "\n    " : ",\n    ");
    if (options.format == "text" && layout.spaced && !first) output->write("\n");
    first = false;
    clear_progress();
    output->write(part.text);
    // A failure to write is kept for finish() to report.
    if (!json) static_cast<void>(output->flush());
  };
  base::parallel_in_order(inputs.size(), [&](std::size_t index) -> std::function<void()> {
    std::vector<std::string> details;
    Result<MapReport> part = report(inputs[index], details);
    return [&, index, details = std::move(details), part = std::move(part)] {
      for (const std::string& detail : details) log_detail(detail);
      if (part) {
        emit(*part);
      } else {
        log_error(part.error());
        exit_code = exit_trouble;
        if (json) emit(json_report(inputs[index].name, {{"error", to_string(part.error())}}));
        if (options.format == "jsonl")
          emit({.text =
                    base::format_json_line({{"path", inputs[index].name}, {"error", to_string(part.error())}}) + '\n'});
      }
      if (index + 1 < inputs.size() && !(json && options.output.empty() && base::is_terminal(base::Stream::output)))
        show_progress(index + 1, inputs.size());
    };
  });
  clear_progress();
  if (json) output->write("\n  ]\n}\n");
  return finish(*output, exit_code);
}

int report_on_maps(const CommandLine& command_line, const CommonOptions& options, const BatchLayout& layout,
                   base::FunctionRef<Result<MapReport>(LoadedMap&)> report) {
  if (options.inputs.empty())
    return command_line.usage_error("name at least one map or folder, or - for standard input");
  const Workspace workspace(options);
  if (const Status status = workspace.check(); !status) {
    log_error(status.error());
    return exit_trouble;
  }
  const auto load_and_report = [&](const Input& input, std::vector<std::string>& details) -> Result<MapReport> {
    Result<LoadedMap> loaded = workspace.load(input);
    if (!loaded) return loaded.error();
    details = std::move(loaded->details);
    return loaded->unless_past_limit(report(*loaded));
  };
  return report_on_inputs(workspace.inputs(), options, layout, load_and_report);
}

}  // namespace d3map::tools
