// Whether the files at hand are all of a game, so that what they lack does not exist.
#include <fmt/format.h>

#include <algorithm>

#include "assets/catalog.hpp"
#include "assets/file_kinds.hpp"
#include "assets/game_state.hpp"
#include "base/paths.hpp"

namespace d3map::assets {
namespace {

/// The base game as it was given, or else the mission in its place.
class GameOnTrial {
 public:
  GameOnTrial(const GameSources& sources, const SearchPath& files, const DeclarationIndex& index)
      : sources_(sources), files_(files), index_(index) {}

  std::string damage() const {
    const auto is_unreadable = [](const Error& warning) { return warning.line == 0; };
    const bool is_damaged = is_mission()
                                ? !files_.warnings().empty() || std::ranges::any_of(index_.warnings(), is_unreadable)
                                : files_.base_is_damaged() || index_.base_is_damaged();
    return is_damaged ? "some of the game's files cannot be read" : "";
  }

  std::string missing_declaration() const {
    for (const char* name : {"info_player_start", "light", "func_static"})
      if (!declares<ClassDef>(name)) return std::string("the game folder declares no ") + name;
    return declares<Material>("textures/common/caulk") ? "" : "the game folder declares no textures/common/caulk";
  }

  std::string missing_assets() const {
    if (has("", [](std::string_view path) { return base::ends_ignoring_case(path, ".resources"); }))
      return "the game keeps its assets in .resources files, which d3map does not read";
    if (!has("models", [&](std::string_view path) { return is_model_path(path, sources_.profile); }))
      return "the game folder has no models";
    return has("textures", is_image_path) || has("dds", is_image_path) ? "" : "the game folder has no textures";
  }

  std::string doubt() const {
    for (const auto test : {&GameOnTrial::damage, &GameOnTrial::missing_declaration, &GameOnTrial::missing_assets})
      if (std::string reason = (this->*test)(); !reason.empty()) return reason;
    return "";
  }

  /// Mods often carry copies of all the stock declarations, but not the images that those name.
  bool has_most_images() const {
    constexpr std::size_t sample = 100;
    const auto& materials = index_.table<Material>().entries();
    std::size_t named = 0, present = 0;
    for (std::size_t i = 0; i < materials.size(); i += 1 + materials.size() / sample) {
      const std::string& image = materials[i].value().diffuse_image;
      if (image.empty() || image.starts_with('_')) continue;
      ++named;
      const auto exists = [&](const std::string& path) { return files_.find(path) != nullptr; };
      if (std::ranges::any_of(image_paths(image, sources_.profile), exists)) ++present;
    }
    return 4 * present >= 3 * named;
  }

  template <typename T>
  bool declares(const std::string& name) const {
    return is_mission() ? index_.table<T>().find(name) != nullptr : index_.table<T>().is_in_base(name);
  }

 private:
  bool is_mission() const { return sources_.folders.empty() && !sources_.catalog; }

  template <typename Test>
  bool has(std::string_view folder, const Test& is_wanted) const {
    return std::ranges::any_of(files_.below(folder), [&](const GameFile* file) {
      return (file->in_base || is_mission()) && is_wanted(file->path);
    });
  }

  const GameSources& sources_;
  const SearchPath& files_;
  const DeclarationIndex& index_;
};

/// The engine has nothing beneath a folder of this name.
bool is_base_folder(const std::filesystem::path& folder) {
  std::error_code ignored;
  const std::string name =
      base::to_lower(base::path_text(std::filesystem::weakly_canonical(folder, ignored).filename()));
  return name == "base" || name == "q4base";
}

}  // namespace

std::string Game::State::find_shortfall() {
  if (sources.catalog && (sources.catalog->shortfall.empty() || (sources.declared_whole && sources.folders.empty())))
    return "";
  if (sources.catalog && sources.folders.empty())
    return "the catalog is not of a whole game: " + sources.catalog->shortfall;
  const char* const not_given = "the base game was not given";
  if (sources.folders.empty() &&
      (sources.mission.empty() || !(sources.declared_whole || is_base_folder(sources.mission))))
    return not_given;
  const GameOnTrial game(sources, search_path(), index());
  if (sources.declared_whole) return game.damage();
  if (!sources.folders.empty()) return game.doubt();
  return game.doubt().empty() && game.has_most_images() ? "" : not_given;
}

const std::string& Game::options_to_be_whole() const {
  return state_->options_to_be_whole.get([&]() -> std::string {
    if (is_whole() || completeness() == Completeness::nothing || sources().declared_whole) return "";
    if (sources().folders.empty() && sources().catalog) return "--whole-game";
    const GameOnTrial game(sources(), state_->search_path(), state_->index());
    if (!game.damage().empty()) return "";
    if (!sources().folders.empty()) return "--whole-game";
    if (!game.declares<ClassDef>("info_player_start") || !game.missing_assets().empty()) return "";
    const std::string folder = base::path_text(sources().mission);
    const std::string_view quote = folder.find(' ') == std::string::npos ? "" : "\"";
    return fmt::format("--game {0}{1}{0}{2}", quote, folder, game.doubt().empty() ? "" : " --whole-game");
  });
}

}  // namespace d3map::assets
