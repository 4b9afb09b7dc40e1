// A catalog stands in for an installed game: it has the names and measures of the assets, but not the assets.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assets/declaration_parsers.hpp"
#include "assets/declarations.hpp"
#include "assets/game_file.hpp"
#include "assets/model.hpp"
#include "d3map/profile.hpp"
#include "d3map/result.hpp"
#include "doomscript/declarations.hpp"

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
  static constexpr int latest_version = 2;

  int version = latest_version;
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
  /// Declaration files, models, images and sound samples. From version 2 on, whatever else a mission can name.
  std::vector<CatalogFile> files;

  // The rest is absent in version 1.
  std::vector<Plain> fx;
  std::vector<Plain> figures;
  std::vector<Plain> xdata;
  std::vector<Plain> subtitles;
  std::vector<Plain> tables;
  /// The ids of the English language strings.
  std::vector<std::string> strings;
  /// What the start-up scripts declare.
  std::optional<doomscript::Declarations> scripts;
};

struct PlainList {
  const char* name;
  DeclarationType type;
  std::vector<Plain> Catalog::* member;
};

inline constexpr std::array plain_lists{PlainList{"fx", DeclarationType::fx, &Catalog::fx},
                                        PlainList{"figures", DeclarationType::figure, &Catalog::figures},
                                        PlainList{"xdata", DeclarationType::xdata, &Catalog::xdata},
                                        PlainList{"subtitles", DeclarationType::subtitles, &Catalog::subtitles},
                                        PlainList{"tables", DeclarationType::table, &Catalog::tables}};

/// Reads every declaration, model and image header.
Catalog make_catalog(const Game& game);
/// The faults of its assets, sorted by place.
std::vector<Error> faults_in(const Catalog& catalog);

/// JSON with one asset on a line, so that it diffs well.
std::string to_json(const Catalog& catalog);
Result<Catalog> parse_catalog(std::string_view text, const std::string& path);
Result<Catalog> read_catalog(const std::filesystem::path& path);

}  // namespace d3map::assets
