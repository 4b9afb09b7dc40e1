// Setting a mission's folder up for checking, as `d3lint --init` does.
#pragma once

#include "d3map/level.hpp"

namespace d3map {

/// `detect` is GitLab if the repository shows signs of it, and else GitHub.
enum class CiService { detect, github, gitlab, none };

struct SetupOptions {
  /// What is not given is looked for.
  ProjectOptions project;
  CiService ci = CiService::detect;
  /// Where the job gets d3map: the `owner/name` on GitHub, and the release's tag. Without the first, the job reads it
  /// from its variable D3MAP_REPOSITORY.
  std::string repository;
  std::string tag;
};

struct SetupReport {
  struct File {
    enum class Action { written, refreshed, kept };
    std::filesystem::path path;
    Action action = Action::written;
    std::string summary;
  };

  /// Sentences for the user. A step may go on with further lines, which are to be typed or pasted.
  std::vector<std::string> found;
  std::vector<File> files;
  std::vector<std::string> next_steps;
};

/// Writes those of the catalog, d3map.toml, the baseline, .gitattributes and the CI job that are not there yet.
/// The only file that it ever replaces is the catalog.
D3MAP_API Result<SetupReport> set_up_mission(const std::filesystem::path& folder, const SetupOptions& options);

}  // namespace d3map
