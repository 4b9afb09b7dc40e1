#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <typeinfo>
#include <vector>

#include "assets/declarations.hpp"
#include "assets/entity_class.hpp"
#include "assets/game_file.hpp"
#include "assets/limits.hpp"
#include "assets/model.hpp"
#include "base/bytes.hpp"
#include "d3map/game.hpp"

namespace d3map::assets {

struct Catalog;
class DeclarationIndex;
class SearchPath;

/// From the lowest priority to the highest: the catalog, the folders in order, the mission.
struct GameSources {
  Profile profile = Profile::doom3;
  std::shared_ptr<const Catalog> catalog;
  /// Game folders or single pk4 files.
  std::vector<std::filesystem::path> folders;
  /// The folder or pk4 that the map belongs to, if any. It may also be one of `folders`, and keeps its place there.
  std::filesystem::path mission;
  /// Once the meshes in memory take more, no further model is read.
  std::size_t most_model_bytes = limits::loaded_model_bytes;
  /// By the user. Without folders or a catalog, the mission is then the game.
  bool declared_whole = false;

  friend bool operator==(const GameSources&, const GameSources&) = default;
};

enum class Completeness {
  nothing,
  /// Some files, such as the mission's own. What is not found may still exist.
  partial,
  /// The base game is present, so what is not found does not exist.
  whole,
};

/// Everything known about the game that a map is made for. It never changes, and any thread may use it. Files are
/// read when first needed, and what it returns lives as long as it does. Names may be spelled as a map spells them.
/// Each lookup makes the name canonical and takes a lock, so hot loops should ask once for each distinct name.
class Game {
 public:
  /// Without files: it knows only the profile's standard tool materials.
  explicit Game(Profile profile = Profile::doom3);
  /// A folder or pk4 that cannot be read becomes one of file_warnings().
  explicit Game(GameSources sources);
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  ~Game();

  const GameSources& sources() const;
  Profile profile() const { return sources().profile; }
  Completeness completeness() const;
  bool is_whole() const { return completeness() == Completeness::whole; }
  /// Why it is not whole, such as "the game folder declares no info_player_start". Empty if it is.
  const std::string& shortfall() const;
  /// The command-line options that would make it count as whole, if it may well be. Else empty.
  const std::string& options_to_be_whole() const;
  /// Whether it is whole, and not by a catalog of version 1, which lacks scripts, GUIs, strings, fx and xdata.
  bool knows_every_file() const;

  /// Null if it is not declared.
  const EntityClass* entity_class(std::string_view name) const;

  /// Never fails, as in the engine: see Material::source.
  const Material& material(std::string_view name) const;
  /// Of the material of this name.
  std::optional<ImageSize> editor_image_size(std::string_view name) const;

  /// The mesh that a `model` value names: a model def, with its offset applied, or else a file. Null if there is
  /// none, as for particles and for the names of brush entities.
  const Model* model(std::string_view value) const;
  /// Fails once the meshes pass the limit on memory. From then on model() gives empty ones, so ask after using them.
  Status status() const;
  /// Whether the value names a model def, a model file or a particle. Reads no mesh.
  bool has_model(std::string_view value) const;
  /// The material that a surface shows under a `skin` value, which may be empty.
  const Material& skinned(std::string_view original, std::string_view skin_name) const;

  /// Null if it is not declared.
  const ModelDef* model_def(std::string_view name) const;
  const Skin* skin(std::string_view name) const;
  const Sound* sound(std::string_view name) const;
  const Particle* particle(std::string_view name) const;

  /// What is declared, sorted. For models: model defs, model files and `<particle>.prt`.
  std::span<const std::string> names(AssetKind kind) const;

  /// Null if the search path does not have it. Case and the kind of slash do not matter.
  const GameFile* file(std::string_view path) const;
  /// The file that the engine loads for an image or a sound sample, whose extension need not be the one written.
  const GameFile* image_file(std::string_view image) const;
  const GameFile* sample_file(std::string_view sample) const;
  std::optional<ImageSize> image_size(std::string_view image) const;
  /// Every file on the search path, sorted by path. Hidden folders such as .git are left out.
  std::vector<const GameFile*> files() const;
  /// Fails for a file that only a catalog lists.
  Result<base::Bytes> read(const GameFile& file) const;

  /// Faults that belong to no one asset: unreadable files, stray or missing braces. In the order of reading, with
  /// game paths (but a folder or pk4 that cannot be read has its own path).
  std::span<const Error> file_warnings() const;

  const DeclarationIndex& declarations() const;
  const SearchPath& search_path() const;
  /// The one T of this game, which the first to ask builds as `T(game)`.
  template <typename T>
  const T& shared() const {
    const auto make = [](const Game& game) -> std::shared_ptr<const void> { return std::make_shared<const T>(game); };
    return *static_cast<const T*>(keep(typeid(T).name(), make));
  }

 private:
  const void* keep(const char* type, std::shared_ptr<const void> (*make)(const Game&)) const;

  friend Catalog make_catalog(const Game& game);
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace d3map::assets
