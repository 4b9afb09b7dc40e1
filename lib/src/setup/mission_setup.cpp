// The public set_up_mission().
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "assets/catalog.hpp"
#include "base/escape.hpp"
#include "base/paths.hpp"
#include "d3map/lint.hpp"
#include "level/project_state.hpp"
#include "setup/git_files.hpp"
#include "setup/survey.hpp"

namespace d3map {
namespace setup {
namespace {

namespace fs = std::filesystem;
using FileAction = SetupReport::File::Action;

std::string amount(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

class MissionSetup {
 public:
  MissionSetup(const fs::path& folder, const SetupOptions& options, config::Settings settings,
               std::vector<MapSource> maps)
      : folder_(folder),
        options_(options),
        settings_(std::move(settings)),
        maps_(std::move(maps)),
        config_(settings_.file.empty() ? (folder / "d3map.toml").lexically_normal() : settings_.file),
        catalog_(!options.project.catalog.empty() ? options.project.catalog
                 : !settings_.catalog.empty()     ? settings_.catalog
                                                  : config_.parent_path() / config::default_catalog),
        baseline_(settings_.baseline.empty() ? config_.parent_path() / "d3lint-baseline.json" : settings_.baseline) {}

  Result<SetupReport> run() && {
    Result<Survey> surveyed = survey(folder_, maps_, settings_, options_.project);
    if (!surveyed) return surveyed.error();
    survey_ = std::move(*surveyed);
    report_.found = survey_.found;
    // The configuration names the other two, so it comes after them.
    for (const auto step :
         {&MissionSetup::set_up_catalog, &MissionSetup::set_up_baseline, &MissionSetup::set_up_config})
      if (const Status done = (this->*step)(); !done) return done.error();
    if (const Status done = set_up_attributes(folder_, report_); !done) return done.error();
    if (const Status done = set_up_ci(folder_, options_, report_); !done) return done.error();
    if (std::ranges::any_of(report_.files,
                            [](const SetupReport::File& file) { return file.action != FileAction::kept; }))
      report_.next_steps.emplace_back("Commit these files. From then on, `d3lint .` and CI report what is new.");
    return std::move(report_);
  }

 private:
  Status set_up_catalog() {
    const bool exists = base::id_of_file(catalog_).has_value();
    if (!survey_.install || !options_.project.catalog.empty()) {
      if (exists) report_.files.push_back({catalog_, FileAction::kept});
      return success;
    }
    const assets::Catalog catalog = assets::make_catalog(*survey_.install);
    if (catalog.files.empty())
      return Error{"there is no game data here: name the folder that holds def/ and materials/, or the pk4 files",
                   base::path_text(survey_.install->sources().folders.front())};
    const std::string text = assets::to_json(catalog);
    std::string summary = fmt::format("stands in for the game: {} classes, {} materials, {}", catalog.classes.size(),
                                      catalog.materials.size(), amount(catalog.models.size(), "model"));
    if (!exists) return write_if_absent(catalog_, text, std::move(summary), report_);

    const Result<base::Bytes> old_text = base::read_file(catalog_);
    Result<assets::Catalog> old =
        old_text ? assets::parse_catalog(old_text->view(), base::path_text(catalog_)) : old_text.error();
    if (!old) {
      Error error = old.error();
      error.message += "; delete this file to have a new catalog made";
      return error;
    }
    const bool is_worse = old->shortfall.empty() && !catalog.shortfall.empty();
    if (is_worse || old_text->view() == text) {
      report_.files.push_back({catalog_, FileAction::kept, is_worse ? "it is of a whole game" : "it is up to date"});
      return success;
    }
    report_.files.push_back({catalog_, FileAction::refreshed, std::move(summary)});
    return base::write_file(catalog_, text);
  }

  /// As CI will see the maps: with the catalog, and not with the install.
  ProjectOptions options_for_checking() const {
    ProjectOptions options = options_.project;
    if (settings_.file.empty()) options.profile = survey_.profile;
    options.games = survey_.own_game;
    if (survey_.own_game.empty() && base::id_of_file(catalog_)) options.catalog = catalog_;
    return options;
  }

  Result<std::vector<LintReport>> check_maps(const fs::path& baseline) {
    const Result<Project> project = Project::open(options_for_checking());
    if (const Status usable = project ? project->prepare(maps_) : project.error(); !usable) return usable.error();
    std::vector<LintReport> reports;
    for (const MapSource& map : maps_) {
      const Result<Level> level = project->load(map, Project::Syntax::lenient);
      Result<LintReport> report = level ? check_level(*level, {.baseline = baseline}) : level.error();
      if (report) {
        lacks_game_ = lacks_game_ || !level->game().is_whole();
        reports.push_back(std::move(*report));
      } else {
        report_.next_steps.push_back("Mend this, or exclude the map in d3map.toml: " + to_string(report.error()));
      }
    }
    return reports;
  }

  Status set_up_baseline() {
    const bool exists = base::id_of_file(baseline_).has_value();
    const Result<std::vector<LintReport>> reports = check_maps(exists ? baseline_ : fs::path());
    if (!reports) return reports.error();
    std::size_t findings = 0, errors = 0;
    std::set<std::string> seen;
    for (const LintReport& report : *reports) {
      for (const Finding& finding : report.findings) {
        if (finding.path != report.path && !seen.insert(to_string(finding) + finding.rule).second) continue;
        ++findings;
        if (finding.severity == Severity::error) ++errors;
      }
    }
    if (lacks_game_) tell_cost_of_no_game(*reports);
    if (exists) {
      report_.files.push_back({baseline_, FileAction::kept});
      if (findings > 0)
        report_.next_steps.push_back(
            fmt::format("`d3lint .` has {} that the baseline lacks. Mend them, or accept them:\n"
                        "d3lint . --write-baseline {}",
                        amount(findings, "finding"), base::path_text(baseline_)));
      return success;
    }
    report_.files.push_back(
        {baseline_, FileAction::written,
         fmt::format("accepts today's {} in {}", amount(findings, "finding"), amount(reports->size(), "map"))});
    if (errors > 0)
      report_.next_steps.push_back(fmt::format(
          "The baseline hides {}, which may keep the mission from loading. See what it hides:\nd3lint . --no-baseline",
          amount(errors, "error")));
    std::error_code ignored;
    fs::create_directories(baseline_.parent_path(), ignored);
    return write_baseline(baseline_, *reports);
  }

  void tell_cost_of_no_game(std::span<const LintReport> reports) {
    std::set<std::string_view> skipped;
    for (const LintReport& report : reports)
      for (const SkippedRule& each : report.skipped)
        if (!each.in_part && each.reason.find("base game") != std::string::npos) skipped.insert(each.rule);
    std::string step = fmt::format(
        "Without the whole game, {} cannot run, so an unknown classname and a missing model, material or sound go "
        "unnoticed. To have them checked:\nd3lint --init --game \"FOLDER OF THE GAME\"",
        amount(skipped.size(), "rule"));
    if (!survey_.profile) step += " --profile NAME";
    report_.next_steps.push_back(std::move(step));
    if (!survey_.own_game_options.empty())
      report_.next_steps.push_back("Or, if this project is a whole game itself:\nd3lint --init " +
                                   survey_.own_game_options);
  }

  /// TOML reads JSON's strings.
  std::string toml_path(const fs::path& path) const {
    std::string text = config::path_from_folder_of(config_, path), quoted;
    if (text.ends_with('/')) text.pop_back();
    base::append_json_string(quoted, text);
    return quoted;
  }

  /// The lines of the configuration that say where the game is, as far as it lacks them.
  std::string game_lines() const {
    std::string lines, folders;
    for (const fs::path& folder : survey_.own_game) folders += (folders.empty() ? "" : ", ") + toml_path(folder);
    // A new configuration names even a game that is recognised without, so that losing a file cannot switch checks off.
    if (!folders.empty() && settings_.games.empty() && (settings_.file.empty() || !options_.project.games.empty()))
      lines += fmt::format("game = [{}]\n", folders);
    const bool is_found_anyway = !settings_.file.empty() && catalog_ == config_.parent_path() / config::default_catalog;
    if (folders.empty() && settings_.catalog.empty() && base::id_of_file(catalog_) && !is_found_anyway)
      lines += fmt::format("catalog = {}\n", toml_path(catalog_));
    if (options_.project.whole_game && !settings_.whole_game && !survey_.install) lines += "whole-game = true\n";
    return lines;
  }

  Status set_up_config() {
    const std::string game = game_lines(), baseline = fmt::format("baseline = {}", toml_path(baseline_));
    if (!settings_.file.empty()) {
      const std::string name = base::path_text(config_);
      if (!game.empty())
        report_.next_steps.push_back(fmt::format("Add this at the top of {}:\n{}", name, base::trim(game)));
      if (settings_.baseline.empty())
        report_.next_steps.push_back(fmt::format("Add this under [lint] in {}:\n{}", name, baseline));
      if (survey_.install && !settings_.games.empty())
        report_.next_steps.push_back(fmt::format("Remove `game` from {}: CI does not have that folder.", name));
    }
    const std::string text = fmt::format(
        "version = 1\n{}{}\n[lint]\n{}\n# Warnings fail too, since the baseline accepts the old ones.\nfail-on = "
        "\"warning\"\n",
        survey_.profile ? fmt::format("profile = \"{}\"\n", to_string(*survey_.profile)) : "",
        game.empty()
            ? fmt::format("# `d3lint --init --game FOLDER` makes {}, which is then used.\n", config::default_catalog)
            : game,
        baseline);
    return write_if_absent(config_, text, "the settings of all tools", report_);
  }

  const fs::path& folder_;
  const SetupOptions& options_;
  config::Settings settings_;
  std::vector<MapSource> maps_;
  fs::path config_;
  fs::path catalog_;
  fs::path baseline_;
  Survey survey_;
  bool lacks_game_ = false;
  SetupReport report_;
};

}  // namespace
}  // namespace setup

Result<SetupReport> set_up_mission(const std::filesystem::path& folder, const SetupOptions& options) {
  if (std::error_code ignored; !std::filesystem::is_directory(folder, ignored))
    return Error{"this is not a folder; a mission is set up in its top folder", base::path_text(folder)};
  const Result<Project> project = Project::open(options.project);
  if (!project) return project.error();
  const Result<config::ConfigFile> config = level::Access::state(*project).configs.find(folder / "d3map.toml");
  if (!config) return config.error();
  std::vector<MapSource> maps = project->find_maps({folder});
  if (maps.empty()) return Error{"all maps in this folder are excluded", base::path_text(folder)};
  if (maps.size() == 1 && maps.front().error) return *maps.front().error;
  return setup::MissionSetup(folder, options, config->settings_for({}), std::move(maps)).run();
}

}  // namespace d3map
