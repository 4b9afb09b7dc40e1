#include <algorithm>
#include <array>
#include <tuple>
#include <unordered_set>

#include "assets/catalog.hpp"
#include "assets/file_kinds.hpp"
#include "assets/game_state.hpp"
#include "assets/hull.hpp"
#include "assets/scripts.hpp"
#include "assets/strings.hpp"
#include "base/parallel.hpp"

namespace d3map::assets {
namespace {

/// The editor keys that tell the size or kind of an entity. Those of the types of an effect's arguments are kept too.
/// The others are help texts and hints for menus.
constexpr auto kept_editor_keys = std::to_array<std::string_view>(
    {"editor_mins", "editor_maxs", "editor_light", "editor_color", "editor_material", "editor_mover"});
/// `editor_<type> <key>` declares the type of a key; its value is a help text.
constexpr auto kept_key_types = std::to_array<std::string_view>(
    {"editor_bool ", "editor_int ", "editor_float ", "editor_vector ", "editor_color "});

void strip(const Game& /*game*/, ClassDef& def) {
  std::vector<std::pair<std::string, std::string>> kept;
  for (auto& pair : def.keys) {
    const auto is_key = [&](std::string_view each) { return base::same_ignoring_case(pair.first, each); };
    const auto starts_key = [&](std::string_view each) { return base::starts_ignoring_case(pair.first, each); };
    if (std::ranges::any_of(kept_key_types, starts_key)) {
      kept.emplace_back(std::move(pair.first), "");
    } else if (!starts_key("editor_") || starts_key("editor_argType") ||
               std::ranges::any_of(kept_editor_keys, is_key)) {
      kept.push_back(std::move(pair));
    }
  }
  def.keys = std::move(kept);
}

/// Of the files that an asset uses, rules ask only about those that Linux cannot reach.
bool is_unremarkable(const GameFile* file) { return file == nullptr || !file->windows_only; }

void strip(const Game& game, Material& material) {
  std::erase_if(material.images, [&](const std::string& image) { return is_unremarkable(game.image_file(image)); });
}
void strip(const Game& game, Sound& sound) {
  std::erase_if(sound.samples, [&](const std::string& sample) { return is_unremarkable(game.sample_file(sample)); });
}
void strip(const Game& /*game*/, ModelDef& def) { def.animations.clear(); }
void strip(const Game& /*game*/, Particle& particle) { particle.materials.clear(); }
void strip(const Game& /*game*/, Skin& /*skin*/) {}
void strip(const Game& /*game*/, Plain& /*plain*/) {}

template <typename T>
std::vector<T> summarise(const Game& game, const DeclarationTable<T>& table) {
  std::vector<T> all(table.entries().size());
  base::parallel_ranges(all.size(), 256, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) strip(game, all[i] = table.entries()[i].value());
  });
  std::vector<T*> order;
  order.reserve(all.size());
  for (T& each : all) order.push_back(&each);
  std::ranges::stable_sort(order, [](const Asset* a, const Asset* b) { return a->name < b->name; });
  std::vector<T> sorted;
  sorted.reserve(all.size());
  for (T* each : order) sorted.push_back(std::move(*each));
  return sorted;
}

Model without_geometry(Model model, const Game& game) {
  if (has_collision_format(model.file, game.profile())) model.hull = judge_hull(model, game);
  for (Surface& surface : model.surfaces) surface = {surface.material, surface.triangle_count};
  return model;
}

}  // namespace

Catalog make_catalog(const Game& game) {
  Game::State& state = *game.state_;
  const DeclarationIndex& index = state.index();
  Catalog catalog{.profile = game.profile(),
                  .shortfall = game.shortfall(),
                  .classes = summarise(game, index.table<ClassDef>()),
                  .materials = summarise(game, index.table<Material>()),
                  .model_defs = summarise(game, index.table<ModelDef>()),
                  .skins = summarise(game, index.table<Skin>()),
                  .sounds = summarise(game, index.table<Sound>()),
                  .particles = summarise(game, index.table<Particle>())};
  for (const PlainList& list : plain_lists) catalog.*list.member = summarise(game, index.table(list.type));
  catalog.strings = game.shared<Strings>().ids();
  catalog.scripts = game.shared<Scripts>().program().declarations();

  const std::unordered_set<const GameFile*> declaration_files(index.files().begin(), index.files().end());
  std::vector<const GameFile*> files, models;
  for (const GameFile* file : game.files()) {
    const bool is_model = is_model_path(file->path, game.profile());
    if (is_model) models.push_back(file);
    if (is_model || is_image_path(file->path) || is_sample_path(file->path) || is_named_by_path(file->path) ||
        declaration_files.contains(file))
      files.push_back(file);
  }
  catalog.models.resize(models.size());
  base::parallel_for(models.size(),
                     [&](std::size_t i) { catalog.models[i] = without_geometry(state.load_model(*models[i]), game); });
  catalog.files.resize(files.size());
  base::parallel_for(files.size(), [&](std::size_t i) {
    const GameFile& file = *files[i];
    catalog.files[i] = {file.path, file.windows_only,
                        is_image_path(file.path) ? state.load_image_size(file) : std::nullopt};
  });
  return catalog;
}

std::vector<Error> faults_in(const Catalog& catalog) {
  std::vector<Error> faults;
  const auto gather = [&](const auto& assets) {
    for (const Asset& asset : assets)
      if (asset.fault) faults.push_back(*asset.fault);
  };
  gather(catalog.classes);
  gather(catalog.materials);
  gather(catalog.model_defs);
  gather(catalog.skins);
  gather(catalog.sounds);
  gather(catalog.models);
  for (const PlainList& list : plain_lists) gather(catalog.*list.member);
  std::ranges::stable_sort(faults, {}, [](const Error& fault) { return std::tie(fault.path, fault.line); });
  return faults;
}

}  // namespace d3map::assets
