#include "game/reach.hpp"

#include <algorithm>
#include <map>

#include "assets/file_kinds.hpp"
#include "base/text.hpp"
#include "game/engine_names.hpp"
#include "game/script_edges.hpp"
#include "game/spawn_keys.hpp"
#include "geometry/shapes.hpp"
#include "scene/storage.hpp"

namespace d3map::game {
namespace {

using assets::GameFile;

bool starts_with_any(std::string_view path, std::initializer_list<std::string_view> folders) {
  return std::ranges::any_of(folders, [&](std::string_view each) { return base::starts_ignoring_case(path, each); });
}

bool is_loaded_by_engine(Thing thing, Profile profile) {
  // The briefings are filed under the names of their maps.
  return (thing.kind() == NameKind::xdata && starts_with_any(thing.name(), {"maps/"})) ||
         is_named_by_engine(assets::file_key(thing.name()), profile);
}

/// Whether the entity's class or other keys keep the game from looking for what the key names.
bool is_passed_over(const Reference& reference, const KeyValue& pair, const KeyIndex& keys, const Spawns& all) {
  if (!keys.is_in_force(pair.key, pair.value) || base::starts_ignoring_case(pair.key, "editor_")) return true;
  if (reference.kind == NameKind::model) return all.named(pair.value) != nullptr;
  return reference.kind == NameKind::skin && !keys.value("random_skin").empty();
}

}  // namespace

void MapEdges::add(const Spawn& spawn, const Spawns& all) {
  source = &*scene::Access::storage(spawn.entity).source;
  const std::span<const KeyValue> keys = spawn.entity.keys();
  const KeyIndex index(spawn);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const auto& [key, value] = keys[i];
    const auto is = [&](std::string_view name) { return base::same_ignoring_case(keys[i].key, name); };
    if (is("name") || is("origin") || is("rotation") || (is("model") && value == spawn.name)) continue;
    const scene::KeyText& text = scene::record(spawn.entity).key_texts[i];
    const char* const at = text.text.data() + text.value_begin;
    const std::size_t first = references.size();
    const bool is_new = mentioned_.insert(value).second;
    if (is("classname") && is_new) mention(NameKind::entity_class, value, at);
    if (is("texture") && spawn.is_a("idLight")) require(NameKind::material, value, at);
    if (is_new) {
      add_key(key, value, at);
    } else if (const std::optional<NameKind> kind = assets::kind_of_key(key, value)) {
      require(*kind, value, at);
    }
    for (std::size_t added = first; added < references.size(); ++added) {
      Reference& reference = references[added];
      reference.is_required =
          reference.is_required && spawn.modes != 0 && !is_passed_over(reference, keys[i], index, all);
      holders_.push_back({spawn.entity, &keys[i]});
    }
  }
}

void MapEdges::add(Primitive primitive, const geometry::Shapes& shapes) {
  source = &*scene::Access::storage(primitive).source;
  has_material_.resize(shapes.materials().size());
  const std::span<const geometry::MaterialId> ids = shapes.materials(primitive);
  for (std::size_t part = 0; part < ids.size(); ++part) {
    if (has_material_[ids[part]]) continue;
    has_material_[ids[part]] = true;
    require(NameKind::material, shapes.materials()[ids[part]], scene::record(primitive).written_material(part).data());
    holders_.resize(references.size(), {primitive});
  }
}

MapEdges MapEdges::of_whole_map(const Spawns& spawns, const geometry::Shapes& shapes) {
  MapEdges edges;
  for (const Spawn& spawn : spawns.all()) {
    edges.add(spawn, spawns);
    for (const Primitive primitive : spawn.entity.primitives()) edges.add(primitive, shapes);
  }
  return edges;
}

Reach::Reach(const assets::Game& game, Depth depth) : game_(game), graph_(game.shared<MissionGraph>()), depth_(depth) {}

void Reach::enter(Thing thing, Visit way) {
  if (!seen_.insert(thing.identity()).second) return;
  way.thing = thing;
  way.location = thing.file->location.empty() ? thing.file->path : thing.file->location;
  if (depth_ == Depth::everything || thing.file->in_mission) way.edges = &graph_.edges_of(thing);
  visits_.push_back(way);
}

void Reach::follow_references(const Visit& visit, bool loose_ones) {
  if (visit.edges == nullptr) return;
  for (const Reference& reference : visit.edges->references) {
    if ((reference.kind >= NameKind::any) != loose_ones) continue;
    if (reference.kind == NameKind::any && !words_followed_.insert(reference.name).second) continue;
    for (const Thing thing : graph_.resolve(reference, visit.thing.file, depth_))
      enter(thing, {.from = &visit, .by = &reference, .is_of_mission = visit.is_of_mission});
  }
}

void Reach::follow() {
  while (followed_loosely_ < visits_.size()) {
    const bool is_loose = followed_ == visits_.size();
    follow_references(visits_[is_loose ? followed_loosely_++ : followed_++], is_loose);
  }
}

void Reach::add_script(const assets::Script& script, const Visit* map) {
  // A file comes after the one that first includes it.
  std::map<std::string, std::pair<const Visit*, const Reference*>> includers;
  std::vector<Edges> edges = edges_of_script(script);
  const Visit* first = nullptr;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const assets::TextFile& text = *script.files[i];
    Visit visit{{text.file}, &script_edges_.emplace_back(std::move(edges[i])), text.location, i == 0 ? map : first};
    visit.is_of_mission = map == nullptr;
    if (const auto found = includers.find(assets::file_key(text.source.path())); found != includers.end())
      std::tie(visit.from, visit.by) = found->second;
    if (visit.from == nullptr)
      visit.reason =
          script.is_surely_loaded ? "the game compiles it at start-up" : "it may replace a script of the game";
    const Edges& own_edges = *visit.edges;
    if (depth_ == Depth::mission && (!text.is_own() || !script.is_surely_loaded)) visit.edges = nullptr;
    seen_.insert(text.file);
    const Visit& added = visits_.emplace_back(visit);
    if (i == 0) first = &added;
    for (const Reference& reference : own_edges.references)
      if (reference.kind == NameKind::file) includers.try_emplace(assets::file_key(reference.name), &added, &reference);
  }
}

void Reach::add_map(const MapEdges& map, std::string_view location, const MapFiles* files) {
  const Visit& root = visits_.emplace_back(Visit{.edges = &map, .location = location});
  if (files != nullptr && files->script() != nullptr) add_script(*files->script(), &root);
  if (files != nullptr && files->reverb_file() != nullptr) enter({files->reverb_file()->file}, {.from = &root});
  follow();
}

bool Reach::is_judged(Thing thing) const {
  const GameFile& file = *thing.file;
  const std::string_view path = file.path;
  // Without the game, only its habit of starting its files with `tdm_` tells which ones a mission replaces.
  if (!file.in_mission || file.replaces || (!game_.is_whole() && base::matches_glob(path, "*/tdm_*"))) return false;
  if (is_loaded_by_engine(thing, game_.profile())) return false;
  // Editors and dmap need the tool materials.
  if (starts_with_any(thing.name(), {"textures/common/", "textures/editor/"})) return false;
  if (thing.declaration != nullptr) {
    // The game's code and data name these, and a catalog of version 1 does not tell whether the game declares them.
    const bool is_new_to_catalogs = thing.kind() > NameKind::particle;
    return !thing.declaration->is_name_of_game && thing.kind() < NameKind::table &&
           !(is_new_to_catalogs && game_.is_whole() && !game_.knows_every_file());
  }
  if (base::ends_ignoring_case(path, ".script"))
    return !starts_with_any(path, {"maps/"}) || game_.file(assets::with_extension(path, ".map")) == nullptr;
  if (thing.kind() == NameKind::gui) return game_.knows_every_file();
  if (base::ends_ignoring_case(path, ".md5anim") || base::ends_ignoring_case(path, ".cm"))
    return starts_with_any(path, {"models/"});
  const bool is_asset = thing.kind() != NameKind::file || assets::is_model_path(path, game_.profile());
  return is_asset && starts_with_any(path, {"models/", "sound/", "textures/", "env/", "lights/", "dds/textures/",
                                            "dds/models/", "dds/lights/", "dds/env/"});
}

std::string_view Reach::reason_to_keep(Thing thing) const {
  if (is_loaded_by_engine(thing, game_.profile())) return "the game's code names it";
  if (thing.declaration == nullptr && assets::is_strings_path(thing.name())) return "the game reads it at start-up";
  // A file of declarations is reached through them.
  if (depth_ == Depth::mission || is_judged(thing) ||
      (thing.declaration == nullptr && declaration_files_.contains(thing.file)))
    return {};
  if (thing.file->replaces || (thing.declaration != nullptr && thing.declaration->is_name_of_game))
    return "it replaces a part of the game";
  return "the game may load it unasked";
}

void Reach::add_mission() {
  if (game_.sources().mission.empty()) return;
  for (const assets::Script& script : game_.shared<assets::Scripts>().of_mission()) add_script(script, nullptr);
  const auto offer = [&](Thing thing) {
    if (const std::string_view reason = reason_to_keep(thing); !reason.empty())
      enter(thing, {.reason = reason, .is_of_mission = true});
  };
  if (depth_ == Depth::everything) {
    declaration_files_.insert(game_.declarations().files().begin(), game_.declarations().files().end());
    for (const auto& [name, thing] : graph_.things_of_mission()) offer(thing);
    return follow();
  }
  // Only these can name anything, so the folders of images and sounds need not be listed.
  const assets::DeclarationIndex& index = game_.declarations();
  for (const assets::Declared* declared : index.of_mission())
    if (index.find(declared->type, std::string(declared->name)) == declared) offer({declared->file, declared});
  for (const std::string_view folder : {"guis", "strings"})
    for (const GameFile* file : graph_.files_below(folder)) offer({file});
  follow();
}

std::vector<const GameFile*> Reach::unused_files() const {
  std::unordered_map<const GameFile*, bool> has_used_declaration;
  for (const assets::Declared* declared : game_.declarations().of_mission())
    has_used_declaration[declared->file] |=
        reaches({declared->file, declared}) || !is_judged({declared->file, declared});
  // What a broken file was meant to declare is not known.
  for (const Error& warning : game_.file_warnings()) has_used_declaration[game_.file(warning.path)] = true;

  std::vector<const GameFile*> unused;
  for (const auto& [name, thing] : graph_.things_of_mission()) {
    if (thing.declaration != nullptr) continue;
    const auto declares = has_used_declaration.find(thing.file);
    if (declares != has_used_declaration.end() ? !declares->second : is_judged(thing) && !reaches(thing))
      unused.push_back(thing.file);
  }
  return unused;
}

}  // namespace d3map::game
