#include "pack/release.hpp"

#include <algorithm>
#include <set>

#include "assets/folders.hpp"
#include "base/paths.hpp"
#include "base/profile_facts.hpp"
#include "base/text.hpp"
#include "level/project_state.hpp"
#include "pack/compiled_files.hpp"
#include "pack/maps.hpp"
#include "pack/usage.hpp"

namespace d3map::pack {
namespace {

namespace fs = std::filesystem;

class Planner {
 public:
  Planner(const Project& project, const ReleaseOptions& options, Contents contents)
      : project_(project), options_(options), release_{std::move(contents)}, usage_(options.prune) {}

  Result<Release> run() {
    add(release_.contents.faults());
    leave_out_excluded_maps();
    MapQueue queue(release_.contents, options_.prune);
    if (queue.empty())
      return Error{"there is no map to release: name the mission's folder, which holds maps/",
                   base::path_text(options_.mission)};
    while (const Item* map = queue.next())
      if (Status checked = check_map(*map, queue); !checked) return checked.error();
    for (const Item* map : queue.rest()) leave_out_map(*map, "a map that the game never starts", release_.contents);
    add(usage_.needed_but_left_out(release_.contents));
    if (Status pruned = options_.prune ? usage_.prune(release_.contents) : success; !pruned) return pruned.error();
    return std::move(release_);
  }

 private:
  static MapSource source_of(const Item& map) {
    MapSource source{.name = map.location(), .file = map.location(), .relative = map.path, .found = true};
    if (!map.archive) return source;
    source.archive = map.file;
    source.entry = map.path;
    source.listing = map.archive;
    return source;
  }

  void add(const std::vector<Finding>& findings) {
    for (const Finding& finding : findings)
      if (listed_.insert(to_string(finding) + finding.rule).second) release_.findings.push_back(finding);
  }

  void add(const std::vector<SkippedRule>& skipped) {
    for (const SkippedRule& each : skipped)
      if (listed_.insert(each.rule + each.reason).second) release_.skipped.push_back(each);
  }

  void leave_out_excluded_maps() {
    for (const auto& [key, item] : release_.contents.items())
      if (!item.is_packed() && base::matches_glob(key, "maps/*.map"))
        leave_out_map(item, item.left_out, release_.contents);
    for (const Item* map : maps_in(release_.contents)) {
      const MapSource source = source_of(*map);
      const Result<config::ConfigFile> file = level::Access::state(project_).configs.find(source.file_on_disk());
      if (file && file->excludes(source.file, source.relative))
        leave_out_map(*map, "excluded by d3map.toml", release_.contents);
    }
  }

  Status check_map(const Item& map, MapQueue& queue) {
    const MapSource source = source_of(map);
    if (Status prepared = project_.prepare({&source, 1}); !prepared) return prepared;
    const Result<Level> level = project_.load(source, Project::Syntax::lenient);
    // The check of compiled files here does not depend on the settings, and says more.
    const LintOptions rules{.extend_select = {"release-*"}, .ignore = {"compiled-stale"}};
    const Result<LintReport> report = level ? check_level(*level, rules) : level.error();
    if (!report) return report.error();
    if (release_.provenance.empty()) release_.provenance = level->provenance();
    add(report->findings);
    add(report->skipped);
    release_.baselined += report->baselined;
    return level::inspect<std::monostate>(*level, level::Detail::text, [&](const LevelState& state) -> Status {
      leave_out_own_files(state.settings());
      check_description(state.profile());
      std::vector<SkippedRule> skipped;
      if (!state.is_fragment() && state.reading().errors.empty())
        add(check_compiled_files(state, map, release_.contents, skipped));
      add(skipped);
      queue.follow(state.map());
      usage_.add(state, level::Access::contents(*level).game);
      return check_output(state.game());
    });
  }

  void leave_out_own_files(const config::Settings& settings) {
    const ProjectOptions& chosen = level::Access::state(project_).options;
    std::vector<fs::path> files{settings.file, settings.catalog, settings.baseline, chosen.catalog};
    files.insert(files.end(), settings.scripts.begin(), settings.scripts.end());
    std::error_code ignored;
    for (const fs::path& file : files)
      if (const Item* item =
              file.empty() ? nullptr
                           : release_.contents.find(base::path_text(fs::relative(file, options_.mission, ignored))))
        release_.contents.leave_out(*item, "a file of d3map");
  }

  void check_description(Profile profile) {
    const Item* const description = release_.contents.find("darkmod.txt");
    if (facts::has_missions(profile) && (description == nullptr || description->path != "darkmod.txt"))
      add({fault("pk4-layout", base::path_text(options_.mission),
                 "there is no darkmod.txt in lower case, so the game would not list the mission",
                 "Add one with the lines `Title:`, `Description:` and `Author:`.")});
  }

  /// An earlier release may be replaced, but no pk4 that the mission or the game is read from.
  Status check_output(const assets::Game& game) const {
    const fs::path& output = options_.output;
    std::error_code ignored;
    if (output.empty() || !fs::exists(output, ignored)) return success;
    const fs::path folder = fs::absolute(output, ignored).parent_path();
    const auto is_folder = [&](const fs::path& each) { return fs::equivalent(each, folder, ignored); };
    const bool is_of_game = !is_folder(options_.mission) && std::ranges::any_of(game.sources().folders, is_folder);
    if (release_.contents.takes_files_from(output) || (is_of_game && !is_release_of_these_maps(output)))
      return Error{"the output would replace a pk4 that the mission needs", base::path_text(output)};
    return success;
  }

  bool is_release_of_these_maps(const fs::path& file) const {
    const Result<assets::Archive> archive = assets::Archive::open(file);
    return archive && std::ranges::all_of(maps_in(release_.contents),
                                          [&](const Item* map) { return archive->find(map->path) != nullptr; });
  }

  const Project& project_;
  const ReleaseOptions& options_;
  Release release_;
  Usage usage_;
  std::set<std::string> listed_;
};

}  // namespace

std::size_t Release::count(Severity severity) const {
  return static_cast<std::size_t>(std::ranges::count(findings, severity, &Finding::severity));
}

Result<Release> plan_release(const Project& project, const ReleaseOptions& options) {
  if (std::error_code ignored; !fs::is_directory(options.mission, ignored))
    return Error{"this is no folder: name the mission's folder, which holds maps/", base::path_text(options.mission)};
  // Before anything else, so that a wrong folder is not searched to its end.
  const auto is_maps = [](const assets::FolderEntry& entry) { return base::same_ignoring_case(entry.name, "maps"); };
  if (std::ranges::none_of(assets::list_folder(options.mission), is_maps))
    return Error{"there is no maps folder here: name the mission's folder", base::path_text(options.mission)};
  Result<Contents> contents = Contents::read(options.mission, options.output, options.excluded);
  if (!contents) return contents.error();
  return Planner(project, options, *std::move(contents)).run();
}

}  // namespace d3map::pack
