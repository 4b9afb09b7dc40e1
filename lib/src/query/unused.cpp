#include "query/unused.hpp"

#include <algorithm>
#include <array>

#include "assets/file_kinds.hpp"
#include "assets/search_path.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "query/facts.hpp"

namespace d3map::query {
namespace {

constexpr std::array declared_kinds{AssetKind::entity_class, AssetKind::material, AssetKind::model,
                                    AssetKind::skin,         AssetKind::sound,    AssetKind::particle};

template <std::size_t count>
bool matches_any(std::string_view path, const char* const (&patterns)[count]) {
  return std::ranges::any_of(patterns, [&](std::string_view pattern) { return base::matches_glob(path, pattern); });
}

const assets::Asset* declaration(const assets::Game& game, AssetKind kind, std::string_view name) {
  switch (kind) {
    case AssetKind::entity_class:
      return game.entity_class(name) != nullptr ? game.entity_class(name)->lineage().front() : nullptr;
    case AssetKind::material: return &game.material(name);
    case AssetKind::model: return game.model_def(name);
    case AssetKind::skin: return game.skin(name);
    case AssetKind::sound: return game.sound(name);
    case AssetKind::particle: break;
  }
  return game.particle(name);
}

}  // namespace

Reach::Reach(const assets::Game& game) : game_(game) {
  for (const assets::GameFile* file : game.files()) {
    if (!file->in_mission || !matches_any(file->path, {"*.script", "*.gui", "*.xd", "*.fx", "*.af", "*.pda", "*.subs"}))
      continue;
    if (const Result<base::Bytes> text = game.read(*file)) follow_words(text->view());
  }
  // The game's own code and data may ask for anything in a file that replaces one of theirs.
  for (const AssetKind kind : declared_kinds) {
    for (const std::string& name : game.names(kind)) {
      const assets::Asset* const asset = declaration(game, kind, name);
      const assets::GameFile* const file = asset != nullptr ? game.file(asset->file) : nullptr;
      if (file != nullptr && file->in_mission && !is_judged(*file)) follow(name);
    }
  }
  follow_pending();
}

/// The game finds menus, videos and the like by fixed names. The Dark Mod's own files start with `tdm_`.
bool Reach::is_judged(const assets::GameFile& file) const {
  return file.in_mission && !file.in_base &&
         matches_any(file.path, {"def/*", "materials/*", "models/*", "particles/*", "skins/*", "sound/*", "textures/*",
                                 "env/*", "lights/*", "dds/textures/*", "dds/models/*", "dds/lights/*"}) &&
         (game_.is_whole() || !matches_any(file.path, {"*/tdm_*"}));
}

void Reach::follow(std::string_view name) {
  if (std::string key = assets::file_key(name); !key.empty() && seen_.insert(key).second)
    pending_.push_back(std::move(key));
}

void Reach::follow_words(std::string_view text) {
  for (std::size_t begin = 0; begin < text.size();) {
    const std::size_t end = std::min(text.find_first_of(" \t\r\n\"',;(){}", begin), text.size());
    follow(text.substr(begin, end - begin));
    begin = end + 1;
  }
}

void Reach::follow_image(std::string_view image) {
  for (const std::string& path : assets::image_paths(image, game_.profile())) reached_files_.insert(game_.file(path));
}

void Reach::follow_sample(std::string_view sample) {
  for (const std::string& path : assets::sample_paths(sample)) reached_files_.insert(game_.file(path));
}

void Reach::follow_declarations(const std::string& name) {
  for (const AssetKind kind : declared_kinds) reached_assets_.insert(declaration(game_, kind, name));
  const auto follow_all = [&](const std::vector<std::string>& names) {
    for (const std::string& each : names) follow(each);
  };
  if (const assets::EntityClass* const def = game_.entity_class(name)) {
    follow_all(def->lineage().front()->parents);
    for (const auto& [key, value] : def->lineage().front()->keys) {
      follow(value);
      if (!base::starts_ignoring_case(key, "editor_")) follow_words(value);
    }
  }
  if (const assets::ModelDef* const def = game_.model_def(name)) {
    follow_all({def->parent, def->mesh, def->skin});
    follow_all(def->animations);
  }
  if (const assets::Skin* const skin = game_.skin(name))
    for (const auto& [from, to] : skin->replacements) follow(to);
  if (const assets::Particle* const particle = game_.particle(name)) follow_all(particle->materials);
  if (const assets::Sound* const sound = game_.sound(name))
    for (const std::string& sample : sound->samples) follow_sample(sample);
  const assets::Material& material = game_.material(name);
  for (const std::string& image : material.images) follow_image(image);
  follow_image(material.editor_image);
}

void Reach::follow_pending() {
  while (!pending_.empty()) {
    const std::string name = std::move(pending_.back());
    pending_.pop_back();
    follow_declarations(name);
    follow_image(name);
    follow_sample(name);
    reached_files_.insert(game_.file(name));
    if (const assets::Model* const model = game_.model(name)) {
      reached_files_.insert(game_.file(model->file));
      for (const assets::Surface& surface : model->surfaces) follow(surface.material);
    }
  }
}

void Reach::add_map(const Map& map) {
  for (const Entity entity : map.entities()) {
    for (const std::string_view material : materials_of(entity)) follow(material);
    for (const KeyValue& pair : entity.keys()) {
      if (base::is_list_of_numbers(pair.value)) continue;
      follow(pair.value);
      follow_words(pair.value);
    }
  }
  follow_pending();
}

Table Reach::unused() const {
  Table table{unused_columns};
  for (const AssetKind kind : declared_kinds) {
    for (const std::string& name : game_.names(kind)) {
      const assets::Asset* const asset = declaration(game_, kind, name);
      const assets::GameFile* const file = asset != nullptr ? game_.file(asset->file) : nullptr;
      if (file != nullptr && is_judged(*file) && !reached_assets_.contains(asset))
        table.rows.push_back({game::name_of(kind), name, file->path});
    }
  }
  for (const assets::GameFile* file : game_.files()) {
    const bool is_asset = assets::is_model_path(file->path, game_.profile()) || assets::is_image_path(file->path) ||
                          assets::is_sample_path(file->path) || base::ends_ignoring_case(file->path, ".md5anim");
    if (is_asset && is_judged(*file) && !reached_files_.contains(file))
      table.rows.push_back({std::string_view("file"), file->path, file->path});
  }
  return table;
}

}  // namespace d3map::query
