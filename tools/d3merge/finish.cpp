// --finish: merges anew the maps that git has left unmerged, each together with its side file.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "assets/game.hpp"
#include "base/paths.hpp"
#include "d3merge/report.hpp"
#include "d3merge/repository.hpp"
#include "diff/diff.hpp"
#include "format/line_ends.hpp"
#include "game/merge_marker.hpp"
#include "level/sources.hpp"
#include "scene/numbering.hpp"

namespace d3map::tools {
namespace {

/// What the index has of each unmerged map and side file, by pair_key().
Result<std::map<std::string, Three<MapFiles>>> unmerged_files(const Repository& repository) {
  const Result<std::string> listing = repository.git({"ls-files", "--unmerged", "-z"});
  if (!listing) return listing.error();
  std::map<std::string, Three<MapFiles>> files;
  // Each entry is "MODE ID STAGE<tab>PATH", with the stages 1 to 3.
  for (const std::string& entry : split_output(*listing, '\0')) {
    const std::size_t tab = entry.find('\t'), id = entry.find(' ') + 1;
    const std::string path = entry.substr(tab + 1);
    if (!is_side_file(path) && !level::is_map_name(path)) continue;
    MapFiles& version = files[pair_key(path)].at(static_cast<std::size_t>(entry[tab - 1] - '1'));
    // GCC 12 miscompiles a braced list that is assigned straight to a conditional expression.
    Blob& blob = is_side_file(path) ? version.side_file : version.map;
    blob = {path, entry.substr(id, tab - 2 - id)};
  }
  return files;
}

/// Adds the file of the two that git has merged without a conflict.
Result<Three<MapFiles>> completed(const Repository& repository, Three<MapFiles> files) {
  const auto is_unmerged = [&](Blob MapFiles::* which) {
    return !(files[1].*which).id.empty() || !(files[2].*which).id.empty();
  };
  Blob MapFiles::* const known = is_unmerged(&MapFiles::map) ? &MapFiles::map : &MapFiles::side_file;
  const std::string path = std::max({(files[0].*known).path, (files[1].*known).path, (files[2].*known).path});
  const Three<std::string> ids{(files[0].*known).id, (files[1].*known).id, (files[2].*known).id};
  if (const std::optional<Three<MapFiles>> commits = repository.find_merge(path, ids)) {
    files = *commits;
  } else if (!is_unmerged(&MapFiles::side_file) && pair_key(path).ends_with(".map")) {
    // Then ours has not changed it, or the index has that of ours.
    const Blob ours = repository.files_in("HEAD", path).side_file;
    const std::string kept = ours.id.empty() ? "" : repository.ask({"rev-parse", "-q", "--verify", ":0:" + ours.path});
    files[0].side_file = files[1].side_file = ours;
    files[2].side_file = {ours.path, kept};
  }
  for (std::size_t version = 0; version < files.size(); ++version)
    if (files.at(version).map.id.empty())
      return Error{
          fmt::format("{} has no such map, or git no longer tells where it is; take one side's map and side file "
                      "with git checkout --ours or --theirs",
                      version_names.at(version)),
          path};
  return files;
}

bool is_marker(Entity entity) { return entity.find(game::merge_conflict_key).has_value(); }

/// Whether the two mean the same, apart from markers.
bool mean_the_same(const Map& a, const Map& b) {
  return std::ranges::all_of(diff::compare(a, b, assets::Game()), [](const diff::Change& change) {
    return is_marker(*scene::entity_of(change.node())) && change.kind != diff::ChangeKind::reparented;
  });
}

class Finisher {
 public:
  Finisher(const Workspace& workspace, const MergeOptions& options, const Repository& repository, Three<MapFiles> files)
      : workspace_(workspace),
        options_(options),
        repository_(repository),
        files_(std::move(files)),
        file_(repository.top() / path()) {}

  const std::string& path() const { return files_[1].map.path; }

  Result<MergeResult> run() const {
    std::optional<base::Digest> as_read;
    if (base::id_of_file(file_)) {
      const Result<base::Bytes> present = base::read_file(file_);
      if (const Status intact = present ? check_holds_no_work(present->view()) : present.error(); !intact)
        return intact.error();
      as_read = base::Digest::of(present->view());
    }
    Result<merge::Merged> merged = merge_files(options_.winner());
    if (!merged) return merged.error();
    std::vector<std::string> staging{"add", "--", path()};
    Result<MergeResult> result = save_and_check(
        std::move(*merged), options_, [&](const std::string& map, const std::optional<std::string>& side_file) {
          if (side_file) staging.push_back(base::path_text(format::sidecar_path(file_)));
          return save_together(file_, map, side_file, as_read);
        });
    if (!result || result->exit_code(options_) != exit_ok) return result;
    if (const Result<std::string> added = repository_.git(staging); !added) return added.error();
    return result;
  }

 private:
  Result<merge::Merged> merge_files(std::optional<merge::Side> winner) const {
    return merge_versions(
        [&](std::size_t version) { return repository_.load(workspace_, files_.at(version), version); }, {winner});
  }

  /// The file may be what the driver wrote, one side's map, or git's own merge of the text.
  Status check_holds_no_work(std::string_view bytes) const {
    const Result<Map> present = parse_map(bytes, path());
    if (!present) return bytes.find("\n<<<<<<< ") != std::string_view::npos ? Status(success) : present.error();
    const Result<merge::Merged> marked = merge_files(std::nullopt);
    if (!marked) return marked.error();
    // Deleting a marker settles its conflict for ours.
    const bool has_all_markers = std::ranges::count_if(present->entities(), is_marker) >=
                                 std::ranges::count_if(marked->map().entities(), is_marker);
    if (mean_the_same(*present, marked->map()) && (has_all_markers || options_.ours)) return success;
    for (const std::size_t version : {1U, 2U}) {
      // The work tree may have other line ends than the repository.
      const Result<base::Bytes> side = repository_.read(files_.at(version).map);
      if (side && format::with_line_ends(side->view(), "\n") == format::with_line_ends(bytes, "\n")) return success;
    }
    return Error{
        "the map has been edited since git stopped, and merging anew would undo that: settle the rest by hand, or "
        "delete the file to start again",
        path()};
  }

  const Workspace& workspace_;
  const MergeOptions& options_;
  const Repository& repository_;
  Three<MapFiles> files_;
  std::filesystem::path file_;
};

}  // namespace

int finish_git_merge(const Workspace& workspace, const MergeOptions& options) {
  const Result<Repository> repository = Repository::open();
  Result<std::map<std::string, Three<MapFiles>>> unmerged =
      repository ? unmerged_files(*repository) : repository.error();
  if (!unmerged) return trouble(unmerged.error());
  std::set<std::string> named;
  for (const std::string& input : options.inputs) {
    std::error_code ignored;
    const std::string key = pair_key(base::path_text(std::filesystem::relative(input, repository->top(), ignored)));
    if (!unmerged->contains(key)) return trouble({"git does not list this map or its side file as unmerged", input});
    named.insert(key);
  }
  if (!named.empty()) std::erase_if(*unmerged, [&](const auto& each) { return !named.contains(each.first); });
  if (unmerged->empty()) return trouble({"git lists no map or side file as unmerged"});

  int exit_code = exit_ok;
  std::string text;
  base::Json maps = base::Json::array();
  for (const auto& [key, staged] : *unmerged) {
    const Result<Three<MapFiles>> files = completed(*repository, staged);
    const Result<MergeResult> result = files ? Finisher(workspace, options, *repository, *files).run() : files.error();
    if (!result) {
      exit_code = trouble(result.error());
      maps.push_back(
          {{"path", files ? (*files)[1].map.path : files.error().path}, {"error", to_string(result.error())}});
      continue;
    }
    exit_code = std::max(exit_code, result->exit_code(options));
    text += merge_text((*files)[1].map.path, *result, Context::git, options.colored_output());
    maps.push_back(merge_json((*files)[1].map.path, *result));
  }
  if (exit_code == exit_ok) text += "Added to git's index. Go on with git commit, or with --continue.\n";
  return std::max(exit_code, workspace.write(options.format == "json" ? merge_document(std::move(maps)) : text, "-"));
}

}  // namespace d3map::tools
