#include "d3merge/repository.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/lfs.hpp"
#include "base/paths.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "level/loading.hpp"

namespace d3map::tools {
namespace {

/// Bounds the number of times that git is started.
constexpr std::size_t most_commits_tried = 64;

bool is_object_id(std::string_view word) {
  return word.size() >= 4 && word.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

}  // namespace

bool is_side_file(std::string_view path) { return base::ends_ignoring_case(path, format::sidecar_extension); }

std::string pair_key(std::string_view path) {
  const bool is_paired = is_side_file(path) || base::ends_ignoring_case(path, ".map");
  return is_paired ? base::to_lower(path.substr(0, path.rfind('.'))) + ".map" : std::string(path);
}

std::vector<std::string> split_output(std::string_view text, char separator) {
  std::vector<std::string> parts;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find(separator), text.size());
    if (end > 0) parts.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return parts;
}

Result<Repository> Repository::open() {
  const Result<std::string> top = Repository(".").git({"rev-parse", "--show-toplevel"});
  if (!top) return Error{"this needs git, and a working directory within a clone: " + top.error().message};
  return Repository(std::string(base::trim_end(*top)));
}

Result<std::string> Repository::git(std::vector<std::string> arguments) const {
  const std::string command = arguments.front();
  arguments.insert(arguments.begin(), {"-C", base::path_text(top_), "--literal-pathspecs"});
  Result<base::ProgramRun> run = base::run_program("git", arguments);
  if (!run) return run.error();
  if (run->exit_code != 0) return Error{fmt::format("git {} failed with exit code {}", command, run->exit_code)};
  return std::move(run->output);
}

std::string Repository::ask(std::vector<std::string> arguments) const {
  const Result<std::string> answer = git(std::move(arguments));
  return answer ? std::string(base::trim_end(*answer)) : std::string();
}

MapFiles Repository::files_in(const std::string& commit, const std::string& path) const {
  const std::string folder = "./" + path.substr(0, path.rfind('/') + 1), key = pair_key(path);
  const std::string_view stem = std::string_view(path).substr(0, path.rfind('.') + 1);
  MapFiles files;
  // Each entry is "MODE TYPE ID<tab>PATH".
  for (const std::string& entry : split_output(ask({"ls-tree", "-z", commit, "--", folder}), '\0')) {
    const std::size_t tab = entry.find('\t'), id = entry.rfind(' ', tab) + 1;
    const std::string name = entry.substr(tab + 1);
    Blob& blob = is_side_file(name) ? files.side_file : files.map;
    if (pair_key(name) == key && (blob.id.empty() || name.starts_with(stem))) blob = {name, entry.substr(id, tab - id)};
  }
  return files;
}

/// While it merges, git names the other commit only in a variable, GITHEAD_ and its id. Once it stops, in MERGE_HEAD.
std::vector<Repository::Ends> Repository::merges_under_way() const {
  std::vector<std::string> heads = split_output(ask({"rev-parse", "-q", "--verify", "MERGE_HEAD"}), '\n');
  constexpr std::string_view prefix = "GITHEAD_";
  for (const std::string& name : base::environment_names())
    if (name.starts_with(prefix) && is_object_id(name.substr(prefix.size())))
      heads.push_back(name.substr(prefix.size()));
  std::vector<Ends> merges;
  for (const std::string& head : heads) {
    const std::vector<std::string> bases = split_output(ask({"merge-base", "--all", "HEAD", head}), '\n');
    // That merge is done, and git is now putting stashed changes back.
    if (bases == std::vector{head}) continue;
    for (const std::string& base : bases) merges.emplace_back(base, head);
    // Git merges several bases into one, and where both changed a map, keeps their own base's.
    if (bases.size() > 1) merges.emplace_back(ask({"merge-base", bases[0], bases[1]}), head);
  }
  return merges;
}

std::vector<Repository::Ends> Repository::picks_and_reverts(std::vector<std::string> listing) const {
  listing.insert(listing.begin(), {"log", "--no-show-signature", "--no-patch", "--ignore-missing", "--format=%H %P"});
  std::vector<Ends> ends;
  for (const std::string& line : split_output(ask(std::move(listing)), '\n')) {
    const std::vector<std::string> commits = split_output(line, ' ');
    for (std::size_t parent = 1; parent < commits.size(); ++parent)
      for (const Ends& each : {Ends(commits[parent], commits[0]), Ends(commits[0], commits[parent])})
        if (ends.size() < most_commits_tried && std::ranges::count(ends, each) == 0) ends.push_back(each);
  }
  return ends;
}

/// A rebase notes each step before it takes it, and a series of cherry-picks the steps that are left.
std::vector<Repository::Ends> Repository::picks_under_way() const {
  std::vector<std::string> listing{"--no-walk", "CHERRY_PICK_HEAD", "REVERT_HEAD", "REBASE_HEAD", "MERGE_AUTOSTASH"};
  for (const auto& [name, is_last] : {std::pair("rebase-merge/done", true), std::pair("sequencer/todo", false),
                                      std::pair("rebase-merge/autostash", false)}) {
    const Result<base::Bytes> steps = base::read_file(top_ / ask({"rev-parse", "--git-path", name}));
    const std::vector<std::string> lines = steps ? split_output(steps->view(), '\n') : std::vector<std::string>();
    if (lines.empty()) continue;
    const std::vector<std::string_view> words = base::split_words(is_last ? lines.back() : lines.front());
    if (const auto id = std::ranges::find_if(words, is_object_id); id != words.end()) listing.emplace_back(*id);
  }
  listing.emplace_back("--");
  return picks_and_reverts(std::move(listing));
}

/// A single cherry-pick, a revert and a stash leave no note at all.
std::vector<Repository::Ends> Repository::commits_that_bring(const Blob& blob) const {
  return picks_and_reverts(
      {"--all", "--reflog", "FETCH_HEAD", "--full-history", "-m", "--find-object=" + blob.id, "--", blob.path});
}

std::optional<Three<MapFiles>> Repository::find_merge(const std::string& path, const Three<std::string>& ids) const {
  const auto known = [&](const MapFiles& files) { return (is_side_file(path) ? files.side_file : files.map).id; };
  const auto sought = [&](const MapFiles& files) { return (is_side_file(path) ? files.map : files.side_file).id; };
  const MapFiles ours = files_in("HEAD", path);
  if (known(ours) != ids[1]) return std::nullopt;
  for (int evidence = 0; evidence < 3; ++evidence) {
    const std::vector<Ends> candidates = evidence == 0   ? merges_under_way()
                                         : evidence == 1 ? picks_under_way()
                                                         : commits_that_bring({path, ids[2]});
    std::optional<Three<MapFiles>> found;
    for (const auto& [base, theirs] : candidates) {
      Three<MapFiles> files{MapFiles(), ours, files_in(theirs, path)};
      if (known(files[2]) != ids[2] || base.empty()) continue;
      files[0] = files_in(base, path);
      if (known(files[0]) != ids[0]) continue;
      if (found && !std::ranges::equal(*found, files, {}, sought, sought)) return std::nullopt;
      found = files;
    }
    // A merge that does not fit must not be taken for a cherry-pick that happens to.
    if (found || (evidence == 0 && !candidates.empty())) return found;
  }
  return std::nullopt;
}

Result<base::Bytes> Repository::read(const Blob& blob) const {
  Result<std::string> content = git({"cat-file", "blob", blob.id});
  if (content && base::is_lfs_pointer(*content))
    content = git({"cat-file", "--filters", "--path=" + blob.path, blob.id});
  if (!content) return Error{content.error().message, blob.path};
  return base::Bytes(*content);
}

Result<merge::Version> Repository::load(const Workspace& workspace, const MapFiles& files, std::size_t version) const {
  const auto name = [&](const Blob& blob) { return fmt::format("{}:{}", version_names.at(version), blob.path); };
  Result<base::Bytes> map = read(files.map);
  if (!map) return map.error();
  std::optional<base::Bytes> side_file;
  if (!files.side_file.id.empty()) {
    Result<base::Bytes> bytes = read(files.side_file);
    if (!bytes) return bytes.error();
    side_file = std::move(*bytes);
  }
  const MapSource source{.name = name(files.map), .file = top_ / files.map.path};
  return version_of(level::load_from(workspace.project, source, std::move(*map)), side_file, name(files.side_file));
}

}  // namespace d3map::tools
