#include <fmt/format.h>

#include "assets/catalog.hpp"
#include "common/batch.hpp"
#include "level/project_state.hpp"

namespace d3map::tools {
namespace {

/// Stock games have a few dozen faults that nobody will mend, so they are listed only on request.
void log_faults(const assets::Game& game, const assets::Catalog& catalog, bool verbose) {
  std::vector<Error> faults = assets::faults_in(catalog);
  faults.insert(faults.begin(), game.file_warnings().begin(), game.file_warnings().end());
  std::size_t unlisted = 0;
  for (Error& fault : faults) {
    const assets::GameFile* file = game.file(fault.path);
    if (file != nullptr && !file->location.empty()) fault.path = file->location;
    if (verbose || file == nullptr || file->in_mission) {
      log_warning(fault);
    } else {
      ++unlisted;
    }
  }
  if (unlisted > 0) log_note(fmt::format("faults in the game's files: {}; -v lists them", unlisted));
}

int index(const Workspace& workspace) {
  const CommonOptions& options = workspace.options;
  level::ProjectState& project = level::Access::state(workspace.project);
  Result<config::Settings> settings = project.settings_for({});
  if (!settings) return trouble(settings.error());
  // The configured catalog is the one to be replaced, so it is no source.
  settings->catalog.clear();
  const Result<assets::FoundGame> found = project.games.find({}, project.game_choice(*settings), Profile::doom3);
  if (!found) return trouble(found.error());
  const assets::Game& game = *found->game;
  const assets::Catalog catalog = assets::make_catalog(game);
  if (!found->profile_reason.empty()) log_detail("profile from " + found->profile_reason);
  log_faults(game, catalog, options.verbose);
  if (catalog.classes.empty() && catalog.materials.empty() && !game.file_warnings().empty())
    return trouble(game.file_warnings().front());
  if (catalog.files.empty()) {
    log_error("d3index: found no game data; name the folder that holds def/ and materials/, or the pk4 files");
    return exit_trouble;
  }
  log_note(fmt::format("{} catalog: {} classes, {} materials, {} models, {} skins, {} sounds, {} particles",
                       to_string(catalog.profile), catalog.classes.size(), catalog.materials.size(),
                       catalog.models.size(), catalog.skins.size(), catalog.sounds.size(), catalog.particles.size()));
  if (!game.is_whole())
    log_note("this is not a whole game, so rules that need one will still be skipped: " + game.shortfall() +
             (game.options_to_be_whole().empty() ? "" : "; if it is whole, give --whole-game"));
  return workspace.write(assets::to_json(catalog), options.output);
}

int run(int argc, char** argv) {
  CommandLine command_line(
      "d3index", "Write a catalog of a game's assets, to stand in for the game with --catalog",
      {"d3index --game samples/game -o catalog.json", "d3index samples/game --profile darkmod -v -o catalog.json",
       "d3lint samples/maps/keep.map --catalog catalog.json"});
  CommonOptions options;
  command_line.positionals("DIRS", options.inputs, "Game folders or .pk4 archives, as with --game");
  add_common_options(command_line, options, {"json"});
  return run_tool(command_line, options, argc, argv, [&] {
    for (std::string& folder : std::exchange(options.inputs, {})) options.games.push_back(std::move(folder));
    if (options.games.empty() && options.config.empty())
      return command_line.usage_error("name the game's folder with --game");
    const Result<Workspace> workspace = Workspace::open(command_line, options);
    return workspace ? index(*workspace) : trouble(workspace.error());
  });
}

}  // namespace
}  // namespace d3map::tools

int main(int argc, char** argv) { return d3map::tools::run(argc, argv); }
