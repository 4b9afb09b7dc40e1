#include "query/assets.hpp"

#include <map>

#include "assets/game.hpp"
#include "assets/search_path.hpp"
#include "base/text.hpp"
#include "game/effective_keys.hpp"
#include "game/reach.hpp"
#include "geometry/shapes.hpp"

namespace d3map::query {
namespace {

std::string file_of(const assets::Game& game, AssetKind kind, std::string_view name) {
  const auto declared = [](const assets::Asset* asset) { return asset != nullptr ? asset->file : std::string(); };
  const auto loose = [](const assets::GameFile* file) { return file != nullptr ? file->path : std::string(); };
  const auto either = [](const std::string& first, const std::string& second) {
    return first.empty() ? second : first;
  };
  switch (kind) {
    case AssetKind::entity_class:
      return game.entity_class(name) != nullptr ? game.entity_class(name)->lineage().front()->file : "";
    case AssetKind::material: return either(game.material(name).file, loose(game.image_file(name)));
    case AssetKind::model: return either(declared(game.model_def(name)), loose(game.file(name)));
    case AssetKind::skin: return declared(game.skin(name));
    case AssetKind::sound: return either(declared(game.sound(name)), loose(game.sample_file(name)));
    case AssetKind::particle: break;
  }
  return declared(game.particle(name));
}

class Inventory {
 public:
  explicit Inventory(const Selection& selection)
      : level_(selection.level), keys_(selection.keys), parts_(level_.shapes().materials().size()) {
    for (const Node node : selection.nodes) {
      if (const std::optional<Primitive> primitive = node.as<Primitive>()) add_primitive(*primitive);
      if (const std::optional<Entity> entity = node.as<Entity>()) add_entity(level_.spawn(*entity));
    }
    for (std::size_t id = 0; id < parts_.size(); ++id)
      if (parts_[id] > 0) add(AssetKind::material, level_.shapes().materials()[id], parts_[id]);
    add_reached(selection);
  }

  Table table() const {
    Table table{asset_columns};
    for (const auto& [key, use] : uses_) {
      table.rows.push_back({to_string(key.first), use.name, use.count, use.file.empty() ? Value() : Value(use.file)});
    }
    return table;
  }

 private:
  struct Use {
    /// As it is first written.
    std::string name;
    std::string file;
    std::size_t count = 0;
    /// The nodes name it themselves, and only that is counted.
    bool is_direct = false;
  };

  void add(AssetKind kind, std::string_view name, std::size_t count = 1) {
    Use& use = uses_[{static_cast<assets::NameKind>(kind), assets::file_key(name)}];
    if (use.count == 0) use = {std::string(name), file_of(level_.game(), kind, name), 0, true};
    use.count += count;
  }

  /// What the game is sure to look for on the way through the mission's own files. The world stands for the script.
  void add_reached(const Selection& selection) {
    game::MapEdges edges;
    bool has_world = false;
    for (const Node node : selection.nodes) {
      if (const std::optional<Primitive> primitive = node.as<Primitive>()) edges.add(*primitive, level_.shapes());
      const std::optional<Entity> entity = node.as<Entity>();
      if (!entity) continue;
      has_world |= entity->index() == 0;
      edges.add(level_.spawn(*entity), level_.all_spawns());
      for (const Primitive primitive : entity->primitives()) edges.add(primitive, level_.shapes());
    }
    game::Reach reach(level_.game(), game::Depth::mission);
    reach.add_map(edges, {}, has_world ? &level_.files() : nullptr);
    for (const game::Reach::Visit& visit : reach.visits()) {
      if (visit.edges == nullptr || (keys_ == KeySource::own && !visit.is_map())) continue;
      for (const assets::Reference& reference : visit.edges->references)
        if (reference.is_required && reference.kind != assets::NameKind::function)
          add_reference(reference, visit.thing.file);
    }
  }

  void add_reference(const assets::Reference& reference, const assets::GameFile* from) {
    const bool is_particle =
        reference.kind == assets::NameKind::model && base::ends_ignoring_case(reference.name, ".prt");
    Use& use = uses_[{is_particle ? assets::NameKind::particle : reference.kind, assets::file_key(reference.name)}];
    if (use.is_direct || use.count++ > 0) return;
    use.name = reference.name;
    const auto things = level_.game().shared<game::MissionGraph>().resolve(reference, from, game::Depth::mission);
    if (!things.empty()) use.file = things.front().file->path;
  }

  void add_primitive(Primitive primitive) {
    for (const geometry::MaterialId id : level_.shapes().materials(primitive)) ++parts_[id];
  }

  void add_key(const game::Spawn& spawn, std::string_view key, std::string_view value) {
    const std::optional<AssetKind> kind = game::kind_named_by(key, value, spawn);
    if (!kind || (kind == AssetKind::model && level_.named(value) != nullptr)) return;
    add(kind == AssetKind::model && base::ends_ignoring_case(value, ".prt") ? AssetKind::particle : *kind, value);
    const assets::Model* const model = kind == AssetKind::model ? level_.game().model(value) : nullptr;
    if (model == nullptr) return;
    const std::string_view skin = spawn.value("skin").empty() ? model->skin : spawn.value("skin");
    for (const assets::Surface& surface : model->surfaces)
      add(AssetKind::material, level_.game().skinned(surface.material, skin).name);
  }

  void add_entity(const game::Spawn& spawn) {
    if (!spawn.classname.empty()) add(AssetKind::entity_class, spawn.classname);
    for (const Primitive primitive : spawn.entity.primitives()) add_primitive(primitive);
    for (const auto& [key, value] : game::effective_keys(spawn.entity)) add_key(spawn, key, value);
    if (spawn.def == nullptr || keys_ == KeySource::own) return;
    for (const auto& [key, value] : spawn.def->keys())
      if (!spawn.entity.find(key)) add_key(spawn, key, value);
  }

  const LevelState& level_;
  KeySource keys_;
  std::vector<std::size_t> parts_;  // by MaterialId
  std::map<std::pair<assets::NameKind, std::string>, Use> uses_;
};

}  // namespace

Table list_assets(const Selection& selection) { return Inventory(selection).table(); }

}  // namespace d3map::query
