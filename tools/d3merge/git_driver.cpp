// d3merge as git's merge driver. Git calls it for a map and again for its side file, and for each only if both sides
// have changed that file. So each call finds the other file in the commits, does the whole merge, and keeps its part.
#include <fmt/format.h>

#include "base/lfs.hpp"
#include "d3merge/report.hpp"
#include "d3merge/repository.hpp"
#include "scene/storage.hpp"

namespace d3map::tools {
namespace {

using merge::SideFileFate;

class Driver {
 public:
  Driver(const Workspace& workspace, const MergeOptions& options, Repository repository)
      : workspace_(workspace), options_(options), repository_(std::move(repository)), path_(options.inputs[3]) {}

  Result<int> run() {
    // A driver's files are already in the form that git stores, so they are mostly objects that it has.
    for (std::size_t version = 0; version < ids_.size(); ++version) {
      const Result<base::Bytes> start = base::read_file_start(options_.inputs[version], 256);
      if (!start) return start.error();
      if (version == 1) is_in_lfs_ = base::is_lfs_pointer(start->view());
      if (version == 0 && start->size() == 0) continue;
      ids_.at(version) = repository_.ask({"hash-object", "-w", "--no-filters", "--", options_.inputs[version]});
    }
    const std::optional<Three<MapFiles>> commits = repository_.find_merge(path_, ids_);
    return is_side_file(path_) ? merge_side_file(commits) : merge_map(commits);
  }

 private:
  Result<merge::Merged> merge_files(const Three<MapFiles>& files, SideFileFate fate) const {
    return merge_versions([&](std::size_t version) { return repository_.load(workspace_, files.at(version), version); },
                          {options_.winner(), fate});
  }

  SideFileFate fate_of_side_file(const Three<MapFiles>& files) const {
    const std::string &base = files[0].side_file.id, &ours = files[1].side_file.id, &theirs = files[2].side_file.id;
    if (theirs == base || theirs == ours || (theirs.empty() && ours != base)) return SideFileFate::ours_stays;
    if (ours == base || ours.empty()) return SideFileFate::theirs_stays;
    const std::string attribute = repository_.ask({"check-attr", "merge", "--", files[1].side_file.path});
    return attribute.ends_with(": d3map") ? SideFileFate::written : SideFileFate::unknown;
  }

  Result<int> merge_map(const std::optional<Three<MapFiles>>& commits) const {
    if (ids_[0].empty()) return Error{"both sides have added this map, so there is no base to merge from", path_};
    Three<MapFiles> files = commits.value_or(Three<MapFiles>());
    for (std::size_t version = 0; version < files.size(); ++version) files.at(version).map = {path_, ids_.at(version)};
    if (!commits) files[1].side_file = repository_.files_in("HEAD", path_).side_file;
    const SideFileFate fate = commits                         ? fate_of_side_file(files)
                              : files[1].side_file.id.empty() ? SideFileFate::written
                                                              : SideFileFate::unknown;
    Result<merge::Merged> merged = merge_files(files, fate);
    if (!merged) return merged.error();
    const Result<MergeResult> result = save_and_check(
        std::move(*merged), options_, [&](const std::string& map, const auto&) { return hand_back(map); });
    if (!result) return result.error();
    const bool is_news =
        !result->merged.conflicts().empty() || !result->merged.renamings().empty() || !result->damage.empty();
    if (is_news) log_lines(merge_text(path_, *result, Context::git, false));
    return result->exit_code(options_);
  }

  Result<int> merge_side_file(const std::optional<Three<MapFiles>>& commits) const {
    const Error not_now{"the side file cannot be merged yet: once git has stopped, run d3merge --finish", path_};
    if (!commits) return not_now;
    Three<MapFiles> files = *commits;
    const bool maps_agree = files[1].map.id == files[2].map.id;
    if (files[0].map.id.empty() && maps_agree) files[0].map = files[1].map;
    for (const MapFiles& each : files)
      if (each.map.id.empty()) return Error{"a version of this side file has no map, so it cannot be merged", path_};

    const Result<merge::Merged> merged = merge_files(files, SideFileFate::written);
    if (!merged) return merged.error();
    // Git takes a map that only one side has changed as it is, and then has not called for it.
    const bool is_taken_whole = maps_agree || files[0].map.id == files[1].map.id || files[0].map.id == files[2].map.id;
    if (is_taken_whole && scene::revision(merged->map()) > 0) return not_now;
    if (is_taken_whole)
      for (const Error& warning : merged->warnings()) log_warning(warning);
    if (const Status written = hand_back(*merged->side_file_bytes()); !written) return written.error();
    // It stays unmerged with its map, so that nobody takes one side's map and leaves this beside it.
    return merged->conflicts().empty() || options_.winner() ? exit_ok : exit_findings;
  }

  Status hand_back(const std::string& bytes) const {
    const std::string& file = options_.inputs[1];
    if (Status written = base::write_file(file, bytes); !written || !is_in_lfs_) return written;
    const Result<std::string> pointer =
        repository_.git({"cat-file", "blob", repository_.ask({"hash-object", "-w", "--path=" + path_, "--", file})});
    return pointer ? base::write_file(file, *pointer) : pointer.error();
  }

  const Workspace& workspace_;
  const MergeOptions& options_;
  Repository repository_;
  std::string path_;
  /// The base's is empty if both sides have added the file.
  Three<std::string> ids_;
  bool is_in_lfs_ = false;
};

}  // namespace

int run_as_git_driver(const Workspace& workspace, const MergeOptions& options) {
  const Result<Repository> repository = Repository::open();
  const Result<int> exit_code = repository ? Driver(workspace, options, *repository).run() : repository.error();
  if (exit_code) return *exit_code;
  log_error(exit_code.error());
  log_note(fmt::format("{}: not merged; it still holds ours alone", options.inputs[3]));
  return exit_trouble;
}

}  // namespace d3map::tools
