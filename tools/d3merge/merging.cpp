#include "d3merge/merging.hpp"

#include <algorithm>

namespace d3map::tools {

std::optional<merge::Side> MergeOptions::winner() const {
  return ours ? merge::Side::ours : theirs ? std::optional(merge::Side::theirs) : std::nullopt;
}

Result<merge::Version> version_of(Result<Level> level, const std::optional<base::Bytes>& side_file,
                                  const std::string& side_file_name) {
  if (!level) return level.error();
  if (!side_file) return merge::Version{std::move(*level)};
  Result<format::Sidecar> parsed = format::parse_sidecar(side_file->view(), side_file_name);
  if (parsed) return merge::Version{std::move(*level), std::move(*parsed)};
  Error unreadable = parsed.error();
  unreadable.message += "; repair or delete the side file, whose layers and groups must follow the merge";
  return unreadable;
}

Result<merge::Merged> merge_versions(base::FunctionRef<Result<merge::Version>(std::size_t)> load,
                                     const merge::Options& options) {
  Three<std::optional<Result<merge::Version>>> versions;
  base::parallel_for(versions.size(), [&](std::size_t which) { versions.at(which).emplace(load(which)); });
  for (const auto& version : versions)
    if (!*version) return version->error();
  return merge::Merged::of(std::move(**versions[0]), std::move(**versions[1]), std::move(**versions[2]), options);
}

std::size_t MergeResult::open_conflicts() const {
  const auto is_open = [](const merge::Conflict& conflict) { return !conflict.marker.empty(); };
  return static_cast<std::size_t>(std::ranges::count_if(merged.conflicts(), is_open));
}

int MergeResult::exit_code(const MergeOptions& options) const {
  return open_conflicts() > 0 || (options.strict && !damage.empty()) ? exit_findings : exit_ok;
}

Result<MergeResult> save_and_check(
    merge::Merged merged, const MergeOptions& options,
    base::FunctionRef<Status(const std::string& map, const std::optional<std::string>& side_file)> save) {
  Status saved = success;
  Result<std::vector<merge::Damage>> damage = std::vector<merge::Damage>();
  base::parallel_for(2, [&](std::size_t task) {
    if (task == 0) {
      const Result<std::string> map = merged.map_bytes();
      saved = map ? save(*map, merged.side_file_bytes()) : map.error();
    } else if (!options.no_check) {
      damage = merged.find_damage();
    }
  });
  if (!saved) return saved.error();
  for (const Error& warning : merged.warnings()) log_warning(warning);
  if (damage) return MergeResult{std::move(merged), std::move(*damage)};
  log_warning({"the result was not checked for damage: " + damage.error().message, damage.error().path});
  return MergeResult{std::move(merged)};
}

Status save_together(const std::filesystem::path& map_file, const std::string& map,
                     const std::optional<std::string>& side_file, std::optional<base::Digest> as_read) {
  base::FileChange change;
  if (Status added = side_file ? change.write(format::sidecar_path(map_file), *side_file) : success; !added)
    return added;
  if (Status added = change.write(map_file, map, as_read); !added) return added;
  const Result<std::vector<Error>> warnings = std::move(change).commit();
  if (!warnings) return warnings.error();
  for (const Error& warning : *warnings) log_warning(warning);
  return success;
}

}  // namespace d3map::tools
