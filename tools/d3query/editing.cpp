#include <fmt/core.h>

#include <set>

#include "d3query/modes.hpp"
#include "format/save.hpp"
#include "scene/storage.hpp"

namespace d3map::tools {

namespace fs = std::filesystem;

std::optional<std::string> check_edit_targets(const Request& request, const std::vector<Input>& inputs) {
  std::error_code ignored;
  if (!request.in_place && !request.diff) {
    if (inputs.size() > 1) return "-o takes one map; for several, use --in-place";
    const bool is_input = fs::equivalent(inputs.front().file_on_disk(), request.output, ignored);
    return is_input ? std::optional("the output would replace the input; --in-place does that") : std::nullopt;
  }
  std::set<fs::path> files;
  for (const Input& input : inputs) {
    if (input.error) continue;
    if (input.file.empty() || !input.archive.empty()) return input.name + " is not a file of its own: use -o";
    // The second edit would remap a side file that the first has remapped already.
    if (!files.insert(fs::weakly_canonical(input.file, ignored)).second) return input.name + " is named twice";
  }
  return std::nullopt;
}

Result<MapReport> edit(const Request& request, const audit::Selection& selection, const Input& input, Map& map) {
  const std::size_t count = selection.nodes.size();
  if (const std::optional<std::string> failure =
          disappointment(request, input.name, "count", static_cast<double>(count)))
    return MapReport{.notes = {*failure + ", so nothing was changed"}, .exit_code = exit_findings};

  const auto& links = selection.context.shared<audit::LinkGraph>();
  const Result<std::vector<std::string>> warnings = apply(request.edits, selection.nodes, links, map);
  if (!warnings) return warnings.error();

  MapReport report;
  const bool changed = scene::revision(map) > 0;
  Status saved = success;
  if (request.diff) {
    Result<std::string> diff = format::pending_diff(map, input.file);
    if (!diff) return diff.error();
    report.text = std::move(*diff);
  } else if (request.output == "-") {
    report.text = map_bytes(map);
  } else if (changed || !request.in_place) {
    saved = format::save_map(map, input.archive.empty() ? input.file : fs::path(),
                             request.in_place ? input.file : fs::path(request.output));
  }
  if (!saved) return saved.error();

  for (const std::string& warning : *warnings) report.notes.push_back(input.name + ": " + warning);
  if (request.edits.rename && changed)
    report.notes.push_back(input.name + ": .script and .gui files that use the old name are not changed");
  report.notes.push_back(fmt::format("{}: {} selected{}", input.name, count, changed ? "" : ", nothing to change"));
  return report;
}

}  // namespace d3map::tools
