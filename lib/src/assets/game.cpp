#include "assets/game.hpp"

#include <algorithm>

#include "assets/catalog.hpp"
#include "assets/file_kinds.hpp"
#include "assets/game_state.hpp"
#include "assets/image_size.hpp"
#include "assets/standard_materials.hpp"
#include "base/profile_facts.hpp"

namespace d3map::assets {
namespace {

const GameFile* first_found(const Game& game, const std::vector<std::string>& paths) {
  for (const std::string& path : paths)
    if (const GameFile* file = game.file(path)) return file;
  return nullptr;
}

Material undeclared_material(const Game& game, const std::string& name) {
  Material material{{name}, MaterialSource::unknown};
  const bool has_image = game.image_file(name) != nullptr;
  if (has_image) {
    material.diffuse_image = material.editor_image = name;
    material.images = {name};
  }
  if (game.is_whole()) {
    const bool built_in = name.starts_with('_');
    material.source = has_image || built_in ? MaterialSource::implicit : MaterialSource::missing;
    make_default(material);
    return material;
  }
  material.contents.add(Content::opaque);
  return standard_material(name, game.profile()).value_or(material);
}

/// The first match wins, so nothing after a "*" counts.
std::unordered_map<std::string_view, std::string_view> replacements_of(const Skin& skin) {
  std::unordered_map<std::string_view, std::string_view> table;
  for (const auto& [from, to] : skin.replacements) {
    table.try_emplace(from, to);
    if (from == "*") break;
  }
  return table;
}

}  // namespace

Game::Game(Profile profile) : Game(GameSources{.profile = profile}) {}
Game::Game(GameSources sources) : state_(std::make_unique<State>()) { state_->sources = std::move(sources); }
Game::~Game() = default;

const GameSources& Game::sources() const { return state_->sources; }

const std::string& Game::shortfall() const {
  return state_->shortfall.get([&] { return state_->find_shortfall(); });
}

bool Game::knows_every_file() const {
  const Catalog* const catalog = sources().catalog.get();
  // A catalog that was made for another engine has other scripts, and may lack xdata.
  return is_whole() && (catalog == nullptr || (catalog->version > 1 && facts::has_missions(catalog->profile) ==
                                                                           facts::has_missions(profile())));
}

const DeclarationIndex& Game::declarations() const { return state_->index(); }
const SearchPath& Game::search_path() const { return state_->search_path(); }

const void* Game::keep(const char* type, std::shared_ptr<const void> (*make)(const Game&)) const {
  return state_->shared.get(type, [&] { return make(*this); }).get();
}

Completeness Game::completeness() const {
  if (sources().folders.empty() && !sources().catalog && sources().mission.empty()) return Completeness::nothing;
  return shortfall().empty() ? Completeness::whole : Completeness::partial;
}

const EntityClass* Game::entity_class(std::string_view name) const {
  const auto* def = state_->declared<ClassDef>(name);
  if (def == nullptr) return nullptr;
  const auto find = [&](std::string_view parent) {
    return state_->index().table<ClassDef>().find(std::string(parent));
  };
  return &state_->classes.get(def->name, [&] { return EntityClass(*def, find); });
}

const Material& Game::material(std::string_view name) const {
  const std::string canonical = base::canonical_name(name);
  if (const Material* declared = state_->index().table<Material>().find(canonical)) return *declared;
  return state_->undeclared_materials.get(canonical, [&] { return undeclared_material(*this, canonical); });
}

const Material& Game::skinned(std::string_view original, std::string_view skin_name) const {
  const Material& plain = material(original);
  if (skin_name.empty() || (!plain.drawn && !facts::skins_undrawn_surfaces(profile()))) return plain;
  if (const Skin* declared = skin(skin_name); declared != nullptr) {
    const auto& replacements = state_->replacements.get(declared->name, [&] { return replacements_of(*declared); });
    auto found = replacements.find(plain.name);
    if (found == replacements.end()) found = replacements.find("*");
    return found == replacements.end() ? plain : material(found->second);
  }
  if (const Material& named = material(skin_name); named.source == MaterialSource::declared)
    return plain.name == "_default" ? named : plain;
  return is_whole() ? material("_default") : plain;
}

const ModelDef* Game::model_def(std::string_view name) const { return state_->declared<ModelDef>(name); }
const Skin* Game::skin(std::string_view name) const { return state_->declared<Skin>(name); }
const Sound* Game::sound(std::string_view name) const { return state_->declared<Sound>(name); }
const Particle* Game::particle(std::string_view name) const { return state_->declared<Particle>(name); }

std::span<const std::string> Game::names(AssetKind kind) const {
  const DeclarationIndex& index = state_->index();
  const auto unsorted = [&] {
    switch (kind) {
      case AssetKind::entity_class: return index.table<ClassDef>().names();
      case AssetKind::material: return index.table<Material>().names();
      case AssetKind::skin: return index.table<Skin>().names();
      case AssetKind::sound: return index.table<Sound>().names();
      case AssetKind::particle: return index.table<Particle>().names();
      case AssetKind::model: break;
    }
    std::vector<std::string> models = index.table<ModelDef>().names();
    for (const std::string& name : index.table<Particle>().names()) models.push_back(name + ".prt");
    for (const GameFile* each : state_->search_path().below("models"))
      if (is_model_path(each->path, profile())) models.push_back(file_key(each->path));
    return models;
  };
  return state_->names[static_cast<std::size_t>(kind)].get([&] {
    std::vector<std::string> sorted = unsorted();
    std::ranges::sort(sorted);
    return sorted;
  });
}

const GameFile* Game::file(std::string_view path) const { return state_->search_path().find(path); }
std::vector<const GameFile*> Game::files() const { return state_->search_path().all(); }
Result<base::Bytes> Game::read(const GameFile& file) const { return state_->search_path().read(file); }

const GameFile* Game::image_file(std::string_view image) const {
  return first_found(*this, image_paths(image, profile()));
}

const GameFile* Game::sample_file(std::string_view sample) const { return first_found(*this, sample_paths(sample)); }

std::optional<ImageSize> Game::State::load_image_size(const GameFile& file) {
  if (file.location.empty()) return sources.catalog->files[file.entry].image_size;
  // Only a JPEG can have its size further in, behind thumbnails and colour profiles.
  for (const std::size_t enough : {std::size_t{1} << 10, std::size_t{1} << 20}) {
    const Result<base::Bytes> start = search_path().read_start(file, enough);
    if (!start) break;
    if (const std::optional<ImageSize> size = parse_image_size(start->view())) return size;
  }
  return std::nullopt;
}

std::optional<ImageSize> Game::image_size(std::string_view image) const {
  const GameFile* found = image_file(image);
  if (found == nullptr) return std::nullopt;
  return state_->image_sizes.get(found->path, [&] { return state_->load_image_size(*found); });
}

std::optional<ImageSize> Game::editor_image_size(std::string_view name) const {
  return image_size(material(name).editor_image);
}

std::span<const Error> Game::file_warnings() const {
  return state_->warnings.get([&] {
    const std::span<const Error> mounting = state_->search_path().warnings(), reading = state_->index().warnings();
    std::vector<Error> warnings(mounting.begin(), mounting.end());
    warnings.insert(warnings.end(), reading.begin(), reading.end());
    return warnings;
  });
}

}  // namespace d3map::assets
