#include "common/workspace.hpp"

#include <fmt/core.h>

#include "spatial/scene_state.hpp"

namespace d3map::tools {
namespace {

std::string describe(const assets::Game& game) {
  if (game.completeness() == assets::Completeness::nothing) return "no game data";
  const assets::GameSources& sources = game.sources();
  std::string text = "game data from";
  if (sources.catalog) text += " the catalog,";
  for (const std::filesystem::path& folder : sources.folders) text += " " + folder.generic_string() + ",";
  if (!sources.mission.empty()) text += " the mission " + sources.mission.generic_string() + ",";
  return text + (game.is_whole() ? " a whole game" : " not a whole game: " + game.shortfall());
}

}  // namespace

assets::GameChoice game_choice(const CommonOptions& options) {
  return {options.profile, {options.games.begin(), options.games.end()}, options.catalog};
}

Scene LoadedMap::scene() const { return spatial::Access::scene(map(), game.get()); }

Result<LoadedMap> Workspace::load_leniently(const Input& input) const {
  Result<base::Bytes> bytes = input.read();
  if (!bytes) return bytes.error();
  LoadedMap loaded{format::read_leniently(std::move(*bytes), input.name)};

  Result<assets::FoundGame> found = games_.find(input.file_on_disk(), game_choice(options_), loaded.map().profile());
  if (!found) return found.error();
  loaded.game = found->game;
  loaded.map().set_profile(loaded.game->profile());

  std::string reason = options_.profile ? "--profile" : found->profile_reason;
  if (reason.empty()) reason = loaded.reading.profile_reason;
  loaded.details.push_back(fmt::format("{}: profile {}, {}", input.name, to_string(loaded.map().profile()),
                                       reason.empty() ? "as nothing points to another" : "from " + reason));
  if (options_.verbose) loaded.details.push_back(input.name + ": " + describe(*loaded.game));
  return loaded;
}

Result<LoadedMap> Workspace::load(const Input& input) const {
  Result<LoadedMap> loaded = load_leniently(input);
  if (loaded && !loaded->reading.errors.empty()) return loaded->reading.errors.front();
  return loaded;
}

}  // namespace d3map::tools
