// A catalog stands in for an installed game: it has the names and measures of the assets, but not the assets.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assets/declarations.hpp"
#include "assets/game_file.hpp"
#include "assets/model.hpp"
#include "d3map/profile.hpp"
#include "d3map/result.hpp"

namespace d3map::assets {

class Game;

struct CatalogFile {
  std::string path;
  bool windows_only = false;
  std::optional<ImageSize> image_size;
};

/// Declarations are kept as written, each with its file, so that a mission can hide or override them just as it does
/// in an install. Every list is sorted by name; of two declarations of one name the engine's choice comes first.
struct Catalog {
  static constexpr int version = 1;

  Profile profile = Profile::doom3;
  /// See Game::shortfall().
  std::string shortfall;
  std::vector<ClassDef> classes;
  std::vector<Material> materials;
  std::vector<ModelDef> model_defs;
  std::vector<Skin> skins;
  std::vector<Sound> sounds;
  std::vector<Particle> particles;
  /// Each is named by the file_key() of its file.
  std::vector<Model> models;
  /// Declaration files, models, images and sound samples.
  std::vector<CatalogFile> files;
};

/// Reads every declaration, model and image header.
Catalog make_catalog(const Game& game);
/// The faults of its assets, sorted by place.
std::vector<Error> faults_in(const Catalog& catalog);

/// JSON with one asset on a line, so that it diffs well.
std::string to_json(const Catalog& catalog);
Result<Catalog> parse_catalog(std::string_view text, const std::string& path);
Result<Catalog> read_catalog(const std::filesystem::path& path);

}  // namespace d3map::assets
