#include <fmt/format.h>

#include <set>

#include "base/paths.hpp"
#include "d3query/modes.hpp"
#include "format/save.hpp"
#include "format/text_diff.hpp"
#include "level/saving.hpp"
#include "level/sources.hpp"
#include "scene/storage.hpp"

namespace d3map::tools {
namespace {

namespace fs = std::filesystem;

Status save_in_place(Level& level, std::span<const query::FileEdit> files) {
  base::FileChange others;
  for (const query::FileEdit& file : files)
    if (Status added = others.write(file.path, file.after, base::Digest::of(file.before)); !added) return added;
  return level::save_with(level, std::move(others));
}

}  // namespace

std::optional<std::string> check_edit_targets(const Request& request, const Workspace& workspace) {
  const std::vector<MapSource>& inputs = workspace.sources;
  if (!request.in_place && !request.diff && inputs.size() > 1) return "-o takes one map; for several, use --in-place";
  if (const Status allowed = workspace.project.check_output(request.output, Project::Output::map); !allowed)
    return allowed.error().message + "; only --in-place does that";
  if (!request.in_place && !request.diff) return std::nullopt;

  std::error_code ignored;
  std::set<fs::path> files;
  for (const MapSource& input : inputs) {
    if (input.error) continue;
    if (input.file.empty() || !input.archive.empty() || (request.in_place && fs::is_other(input.file, ignored)))
      return input.name + " is not a file of its own: use -o";
    // The second edit would remap a side file that the first has remapped already.
    if (!files.insert(fs::weakly_canonical(input.file, ignored)).second) return input.name + " is named twice";
  }
  return std::nullopt;
}

Result<MapReport> edit(const Request& request, Level& level) {
  const MapSource& input = level.source();
  Map& map = level.map();
  Result<query::Edits> edits = encoded_for(map, request.edits);
  if (!edits) return edits.error();
  edits->in_place = request.in_place || request.diff;
  std::size_t count = 0;
  std::optional<std::string> failure;
  using query::Applied;
  Result<Applied> applied =
      level::inspect<Applied>(level, level::Detail::bounds, [&](const LevelState& state) -> Result<Applied> {
        const Result<std::vector<Node>> nodes = select(state, request.query);
        if (!nodes) return nodes.error();
        count = nodes->size();
        failure = disappointment(request, input.name, "count", static_cast<double>(count));
        return failure ? Applied() : apply(*edits, *nodes, state, map);
      });
  if (!applied) return applied.error();
  auto& [warnings, files] = *applied;
  if (failure) return MapReport{.notes = {*failure + ", so nothing was changed"}, .exit_code = exit_findings};
  const fs::path target = request.in_place ? input.own_file() : fs::path(request.diff ? "" : request.output);
  if (const std::optional<std::string> warning = level::side_file_warning(level, target)) warnings.push_back(*warning);

  MapReport report;
  const bool changed = scene::revision(map) > 0;
  Status saved = success;
  if (request.diff) {
    Result<std::string> diff = level.diff();
    if (!diff) return diff.error();
    report.text = std::move(*diff);
    for (const query::FileEdit& file : files)
      report.text += format::unified_diff(file.before, file.after, base::path_text(file.path.lexically_normal()));
    if (!report.text.empty()) report.exit_code = exit_findings;
  } else if (request.output == "-") {
    Result<std::string> bytes = format::checked_bytes(map);
    if (!bytes) return bytes.error();
    report.text = std::move(*bytes);
  } else {
    saved = request.in_place ? save_in_place(level, files) : level.save_as(target);
  }
  if (!saved) return saved.error();

  for (const std::string& warning : warnings) report.notes.push_back(input.name + ": " + warning);
  for (const query::FileEdit& file : files)
    report.notes.push_back(fmt::format("{}: the name changes in {} place{}",
                                       base::path_text(file.path.lexically_normal()), file.places,
                                       file.places == 1 ? "" : "s"));
  report.notes.push_back(fmt::format("{}: {} selected{}", input.name, count, changed ? "" : ", nothing to change"));
  return report;
}

}  // namespace d3map::tools
