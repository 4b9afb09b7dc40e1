#include <fmt/format.h>

#include <set>

#include "base/text.hpp"
#include "d3query/modes.hpp"
#include "format/save.hpp"
#include "format/sidecar.hpp"
#include "scene/storage.hpp"

namespace d3map::tools {

namespace {

namespace fs = std::filesystem;

bool has_map_extension(const fs::path& file) { return base::ends_ignoring_case(file.string(), ".map"); }

std::optional<std::string> check_output(const Request& request, const Input& input) {
  std::error_code ignored;
  if (fs::equivalent(input.file_on_disk(), request.output, ignored))
    return "the output would replace the input; --in-place does that";
  const fs::path source = input.own_file(), side_file = format::sidecar_path(source);
  if (has_map_extension(source) &&
      (fs::equivalent(side_file, request.output, ignored) ||
       (has_map_extension(request.output) && fs::equivalent(side_file, format::sidecar_path(request.output), ignored))))
    return "the output would replace the input's side file, " + side_file.generic_string();
  return std::nullopt;
}

/// Before saving. `target` is empty if nothing is saved.
std::optional<std::string> side_file_warning(const Map& map, const fs::path& source, const fs::path& target) {
  std::error_code ignored;
  if (!has_map_extension(source) || !fs::exists(format::sidecar_path(source), ignored)) {
    if (!has_map_extension(target) || !fs::exists(format::sidecar_path(target), ignored)) return std::nullopt;
    return format::sidecar_path(target).generic_string() + " is left from another map, and may not fit this one";
  }
  if (!format::is_restructured(map)) return std::nullopt;
  const Result<std::optional<format::Sidecar>> sidecar = format::read_sidecar(source);
  if (!sidecar || !*sidecar || !format::misfit(**sidecar, map)) return std::nullopt;
  return "its side file did not fit it before this edit, so check its layers and groups in DarkRadiant";
}

}  // namespace

std::optional<std::string> check_edit_targets(const Request& request, const std::vector<Input>& inputs) {
  if (!request.in_place && !request.diff && inputs.size() > 1) return "-o takes one map; for several, use --in-place";
  for (const Input& input : inputs)
    if (std::optional<std::string> complaint = check_output(request, input)) return complaint;
  if (!request.in_place && !request.diff) return std::nullopt;

  std::error_code ignored;
  std::set<fs::path> files;
  for (const Input& input : inputs) {
    if (input.error) continue;
    if (input.file.empty() || !input.archive.empty() || (request.in_place && fs::is_other(input.file, ignored)))
      return input.name + " is not a file of its own: use -o";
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

  Result<std::vector<std::string>> warnings = apply(request.edits, selection.nodes, selection.context, map);
  if (!warnings) return warnings.error();
  const fs::path source = input.own_file(),
                 target = request.in_place ? source : fs::path(request.diff ? "" : request.output);
  if (const std::optional<std::string> warning = side_file_warning(map, source, target)) warnings->push_back(*warning);

  MapReport report;
  const bool changed = scene::revision(map) > 0;
  Status saved = success;
  if (request.diff) {
    Result<std::string> diff = format::pending_diff(map, source);
    if (!diff) return diff.error();
    report.text = std::move(*diff);
    if (!report.text.empty()) report.exit_code = exit_findings;
  } else if (request.output == "-") {
    Result<std::string> bytes = format::checked_bytes(map);
    if (!bytes) return bytes.error();
    report.text = std::move(*bytes);
  } else if (changed || !request.in_place) {
    saved = format::save_map(map, source, target);
  }
  if (!saved) return saved.error();

  for (const std::string& warning : *warnings) report.notes.push_back(input.name + ": " + warning);
  if (request.edits.rename && changed)
    report.notes.push_back(input.name + ": .script and .gui files that use the old name are not changed");
  report.notes.push_back(fmt::format("{}: {} selected{}", input.name, count, changed ? "" : ", nothing to change"));
  return report;
}

}  // namespace d3map::tools
