// What the ways of running d3merge share.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>

#include "base/file_change.hpp"
#include "common/batch.hpp"
#include "merge/merge.hpp"

namespace d3map::tools {

struct MergeOptions : CommonOptions {
  bool ours = false;
  bool theirs = false;
  bool strict = false;
  bool no_check = false;
  bool git = false;
  bool finish = false;
  bool setup = false;

  std::optional<merge::Side> winner() const;
};

/// Base, ours and theirs.
template <typename T>
using Three = std::array<T, 3>;
inline constexpr Three<std::string_view> version_names{"base", "ours", "theirs"};

/// A side file that cannot be read is an error: its layers would be lost.
Result<merge::Version> version_of(Result<Level> level, const std::optional<base::Bytes>& side_file,
                                  const std::string& side_file_name);

/// Loads the three at the same time.
Result<merge::Merged> merge_versions(base::FunctionRef<Result<merge::Version>(std::size_t)> load,
                                     const merge::Options& options);

struct MergeResult {
  merge::Merged merged;
  std::vector<merge::Damage> damage;

  std::size_t open_conflicts() const;
  int exit_code(const MergeOptions& options) const;
};

/// Hands the bytes of the map and of its side file to `save`, and looks for damage meanwhile.
Result<MergeResult> save_and_check(
    merge::Merged merged, const MergeOptions& options,
    base::FunctionRef<Status(const std::string& map, const std::optional<std::string>& side_file)> save);

/// As one change. With `as_read`, the map must still hold that.
Status save_together(const std::filesystem::path& map_file, const std::string& map,
                     const std::optional<std::string>& side_file, std::optional<base::Digest> as_read);

int run_as_git_driver(const Workspace& workspace, const MergeOptions& options);
int finish_git_merge(const Workspace& workspace, const MergeOptions& options);
int set_up_clone(const MergeOptions& options);

}  // namespace d3map::tools
