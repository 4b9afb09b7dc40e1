#include "setup/git_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "assets/folders.hpp"
#include "base/escape.hpp"
#include "base/file_change.hpp"
#include "base/paths.hpp"
#include "base/source_text.hpp"
#include "base/text.hpp"

namespace d3map::setup {
namespace {

namespace fs = std::filesystem;
using Action = SetupReport::File::Action;

constexpr auto attribute_lines =
    std::to_array<std::string_view>({"*.map diff=d3map", "*.pfb diff=d3map", "d3map-catalog.json linguist-generated"});

constexpr std::string_view github_workflow = R"(name: Maps
on: [push, pull_request]

permissions:
  contents: read

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          lfs: true
{action}        with:
{inputs}          working-directory: {folder}
)";

/// `uses` takes no variable, so the Action is checked out first.
constexpr std::string_view github_action_by_variable = R"(      - if: vars.D3MAP_REPOSITORY == ''
        run: echo "::error::Set the variable D3MAP_REPOSITORY to the owner/name of d3map on GitHub." && false
      - uses: actions/checkout@v5
        with:
          repository: ${{{{ vars.D3MAP_REPOSITORY }}}}
          ref: {tag}
          path: .d3map
      - uses: ./.d3map/action
)";

constexpr std::string_view gitlab_job = R"(d3lint:
  image: buildpack-deps:bookworm-curl
  variables:
    D3MAP_RELEASE: https://github.com/{repository}/releases/download/{tag}
    D3MAP_TARBALL: d3map-{version}-linux-x86_64.tar.gz
    MISSION: {folder}
  before_script:
    - mkdir -p /tmp/d3map && cd /tmp/d3map
    - curl -fsSL --retry 3 -O "$D3MAP_RELEASE/$D3MAP_TARBALL" -O "$D3MAP_RELEASE/SHA256SUMS"
    - sha256sum --check --ignore-missing SHA256SUMS
    - tar -xzf "$D3MAP_TARBALL" --strip-components=1
    - export PATH="$PWD/bin:$PATH" && cd "$CI_PROJECT_DIR"
  script:
    - d3lint --format gitlab -o gl-code-quality-report.json --fail-on never -- "$MISSION"
    - d3lint -- "$MISSION"
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
)";

bool is_taken(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

bool mentions(const fs::path& file, std::string_view word) {
  Result<base::Bytes> bytes = base::id_of_file(file) ? base::read_file(file) : Error{};
  return bytes && base::to_lower(base::SourceText(std::move(*bytes), {}).text()).find(word) != std::string::npos;
}

/// As a path from the working directory, if `folder` is one.
std::optional<fs::path> repository_of(const fs::path& folder) {
  std::error_code ignored;
  for (fs::path above = fs::weakly_canonical(fs::absolute(folder, ignored), ignored);; above = above.parent_path()) {
    if (is_taken(above / ".git")) return folder.is_absolute() ? above : fs::proximate(above, ignored);
    if (!above.has_relative_path()) return std::nullopt;
  }
}

/// YAML reads JSON's strings. `dollar` is how the service spells a `$` that starts no variable.
std::string yaml_text(const fs::path& path, std::string_view dollar) {
  std::string text, quoted;
  for (const char c : base::path_text(path)) text += c == '$' ? dollar : std::string_view(&c, 1);
  base::append_json_string(quoted, text);
  return quoted;
}

/// Gives false if there is none.
bool keep_existing_job(const fs::path& top, SetupReport& report) {
  std::vector<fs::path> files{top / ".gitlab-ci.yml"};
  for (const assets::FolderEntry& entry : assets::list_folder(top / ".github/workflows"))
    files.push_back(top / ".github/workflows" / entry.name);
  const auto job = std::ranges::find_if(
      files, [](const fs::path& file) { return mentions(file, "d3lint") || mentions(file, "d3map"); });
  if (job != files.end()) report.files.push_back({job->lexically_normal(), Action::kept});
  return job != files.end();
}

Status set_up_github(const fs::path& top, const fs::path& mission, const SetupOptions& options, SetupReport& report) {
  const bool is_known = !options.repository.empty();
  const std::string text =
      fmt::format(github_workflow, fmt::arg("folder", yaml_text(mission, "${{ '$' }}")),
                  fmt::arg("action", is_known ? fmt::format("      - name: d3lint\n        uses: {}/action@{}\n",
                                                            options.repository, options.tag)
                                              : fmt::format(github_action_by_variable, fmt::arg("tag", options.tag))),
                  fmt::arg("inputs", is_known ? "" : "          repository: ${{ vars.D3MAP_REPOSITORY }}\n"));
  if (!is_known)
    report.next_steps.emplace_back(
        "On GitHub, under Settings, Secrets and variables, Actions, set the variable D3MAP_REPOSITORY to the "
        "owner/name that has d3map's releases.");
  return write_if_absent(top / ".github/workflows/d3lint.yml", text, "checks each push and pull request on GitHub",
                         report);
}

Status set_up_gitlab(const fs::path& top, const fs::path& mission, const SetupOptions& options, SetupReport& report) {
  const std::string text = fmt::format(
      gitlab_job, fmt::arg("repository", options.repository.empty() ? "$D3MAP_REPOSITORY" : options.repository),
      fmt::arg("tag", options.tag), fmt::arg("version", options.tag.substr(options.tag.starts_with('v') ? 1 : 0)),
      fmt::arg("folder", yaml_text(mission, "$$")));
  if (options.repository.empty())
    report.next_steps.emplace_back(
        "On GitLab, under Settings, CI/CD, Variables, set D3MAP_REPOSITORY to the owner/name that has d3map's releases "
        "on GitHub.");
  const bool has_pipeline = is_taken(top / ".gitlab-ci.yml");
  if (has_pipeline && !mentions(top / ".gitlab-ci.yml", "d3lint"))
    report.next_steps.emplace_back("Add the job to .gitlab-ci.yml:\ninclude:\n  - local: .gitlab/d3lint.yml");
  const bool is_own =
      !has_pipeline || (mentions(top / ".gitlab-ci.yml", "d3lint") && !is_taken(top / ".gitlab/d3lint.yml"));
  return write_if_absent(top / (is_own ? ".gitlab-ci.yml" : ".gitlab/d3lint.yml"), text, "checks each push on GitLab",
                         report);
}

}  // namespace

Status write_if_absent(const fs::path& file, std::string_view content, std::string summary, SetupReport& report) {
  if (is_taken(file)) {
    report.files.push_back({file.lexically_normal(), Action::kept});
    return success;
  }
  std::error_code ignored;
  fs::create_directories(file.parent_path(), ignored);
  base::FileChange change;
  if (Status created = change.create(file, content); !created) return created;
  if (const Result<std::vector<Error>> committed = std::move(change).commit(); !committed) return committed.error();
  report.files.push_back({file.lexically_normal(), Action::written, std::move(summary)});
  return success;
}

Status set_up_attributes(const fs::path& folder, SetupReport& report) {
  const fs::path file = folder / ".gitattributes";
  std::string lines;
  for (const std::string_view line : attribute_lines) lines.append("\n").append(line);
  if (is_taken(file) && !mentions(file, "diff=d3map"))
    report.next_steps.push_back("Add these lines to .gitattributes:" + lines);
  if (!mentions(repository_of(folder).value_or(folder) / ".git/config", "d3merge"))
    report.next_steps.emplace_back(
        "To have git compare and merge maps by meaning, run this once in each clone:\nd3merge --setup");
  return write_if_absent(file, lines.substr(1) + '\n', "lets git compare maps by meaning", report);
}

Status set_up_ci(const fs::path& folder, const SetupOptions& options, SetupReport& report) {
  const fs::path top = repository_of(folder).value_or(folder);
  if (options.ci == CiService::none || (options.ci == CiService::detect && keep_existing_job(top, report)))
    return success;
  std::error_code ignored;
  const fs::path mission = fs::proximate(folder, top, ignored);
  const bool is_on_gitlab = is_taken(top / ".gitlab-ci.yml") || mentions(top / ".git/config", "gitlab");
  if (options.ci == CiService::gitlab || (options.ci == CiService::detect && is_on_gitlab))
    return set_up_gitlab(top, mission, options, report);
  return set_up_github(top, mission, options, report);
}

}  // namespace d3map::setup
