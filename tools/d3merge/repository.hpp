// Questions to git about the repository that the working directory is in.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "d3merge/merging.hpp"

namespace d3map::tools {

/// A file as git holds it. Its path is from the top of the work tree.
struct Blob {
  std::string path;
  /// Empty if there is no such file.
  std::string id;
};

/// A map and its side file in one commit.
struct MapFiles {
  Blob map;
  Blob side_file;
};

bool is_side_file(std::string_view path);
/// The same for a map and its side file.
std::string pair_key(std::string_view path);
/// The parts of git's output between separators.
std::vector<std::string> split_output(std::string_view text, char separator);

class Repository {
 public:
  static Result<Repository> open();

  const std::filesystem::path& top() const { return top_; }
  /// Runs git at the top. Anything but exit code 0 is an error.
  Result<std::string> git(std::vector<std::string> arguments) const;
  /// Its output without the line end, or nothing if it fails.
  std::string ask(std::vector<std::string> arguments) const;

  /// Those that go with `path`, which is either of them.
  MapFiles files_in(const std::string& commit, const std::string& path) const;
  /// The commits that git is merging, known by the three versions of one file. Git tells a merge driver no more than
  /// those. Nothing if no commits fit, or several do that disagree on the other file.
  std::optional<Three<MapFiles>> find_merge(const std::string& path, const Three<std::string>& ids) const;

  /// Through Git LFS, if the blob is a pointer.
  Result<base::Bytes> read(const Blob& blob) const;
  /// Named as "ours:maps/a.map", with the settings and the game of that place in the work tree.
  Result<merge::Version> load(const Workspace& workspace, const MapFiles& files, std::size_t version) const;

 private:
  /// The base of a merge, and what is merged into HEAD.
  using Ends = std::pair<std::string, std::string>;

  explicit Repository(std::filesystem::path top) : top_(std::move(top)) {}
  std::vector<Ends> merges_under_way() const;
  std::vector<Ends> picks_under_way() const;
  std::vector<Ends> commits_that_bring(const Blob& blob) const;
  std::vector<Ends> picks_and_reverts(std::vector<std::string> listing) const;

  std::filesystem::path top_;
};

}  // namespace d3map::tools
