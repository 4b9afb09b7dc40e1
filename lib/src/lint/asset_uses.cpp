#include "lint/asset_uses.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory>
#include <set>
#include <unordered_set>

#include "assets/search_path.hpp"
#include "base/escape.hpp"
#include "base/numbers.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "geometry/shapes.hpp"

namespace d3map::lint {
namespace {

class Collector {
 public:
  Collector(const LevelState& level, std::vector<AssetUse>& uses) : level_(level), uses_(uses) {}

  void add_primitives() {
    const std::span<const assets::Material* const> materials = level_.materials();
    std::vector<std::optional<std::size_t>> use_of_spelling(materials.size());
    std::unordered_map<const assets::Material*, std::size_t> use_of_material;
    for (const Entity entity : level_.map().entities()) {
      for (const Primitive primitive : entity.primitives()) {
        const std::span<const geometry::MaterialId> ids = level_.shapes().materials(primitive);
        for (std::size_t part = 0; part < ids.size(); ++part) {
          std::optional<std::size_t>& use = use_of_spelling[ids[part]];
          if (!use) use = use_of_material.try_emplace(materials[ids[part]], uses_.size()).first->second;
          if (*use == uses_.size())
            uses_.push_back({AssetKind::material, level_.shapes().materials()[ids[part]], primitive, {}, part});
          ++uses_[*use].part_count;
        }
      }
    }
  }

  void add_entity(const Spawn& spawn) {
    if (!spawn.classname.empty())
      uses_.push_back({AssetKind::entity_class, spawn.classname, spawn.entity, "classname"});
    // Backward, since the last of a repeated key counts.
    std::unordered_set<std::string_view, base::HashIgnoringCase, base::SameIgnoringCase> seen_keys;
    const std::span<const KeyValue> keys = spawn.entity.keys();
    for (std::size_t i = keys.size(); i-- > 0;) {
      const auto& [key, value] = keys[i];
      if (!seen_keys.insert(key).second || spawn.is_overlaid(key)) continue;
      if (const std::optional<AssetKind> kind = game::kind_named_by(key, value, spawn))
        uses_.push_back({.kind = *kind, .name = value, .node = spawn.entity, .key = key, .written = &keys[i]});
    }
    if (spawn.def != nullptr) add_inherited(spawn);
    add_model_materials(spawn);
  }

 private:
  void add_inherited(const Spawn& spawn) {
    const auto [pending, is_new] = pending_of_class_.try_emplace(spawn.def);
    if (is_new) pending->second = inherited_uses(spawn);
    std::erase_if(pending->second, [&](AssetUse use) {
      use.node = spawn.entity;
      if (spawn.entity.find(use.key)) return false;
      uses_.push_back(use);
      return true;
    });
  }

  std::vector<AssetUse> inherited_uses(const Spawn& spawn) const {
    std::vector<AssetUse> uses;
    std::set<std::pair<AssetKind, std::string_view>> seen;
    for (const assets::ClassDef* def : spawn.def->lineage()) {
      const bool own = is_in_mission(level_.game(), def->file);
      for (const auto& [key, value] : def->keys) {
        const bool overridden = spawn.def->value(key).data() != value.data();
        if (overridden || !(own || base::same_ignoring_case(key, "model"))) continue;
        const std::optional<AssetKind> kind = game::kind_named_by(key, value, spawn);
        if (kind && seen.emplace(*kind, value).second)
          uses.push_back({.kind = *kind, .name = value, .node = spawn.entity, .key = key, .inherited = true});
      }
    }
    return uses;
  }

  void add_model_materials(const Spawn& spawn) {
    const assets::Game& game = level_.game();
    const std::string_view value = spawn.value("model"), own_skin = spawn.value("skin");
    if (value.empty() || spawn.entity.child_count() > 0 || !spawn.value("random_skin").empty() ||
        !seen_looks_.emplace(value, own_skin).second)
      return;
    // Asking for a model reads it, which is not worth while for the thousands in the base game.
    const assets::Skin* declared_skin = game.skin(own_skin);
    const assets::ModelDef* def = game.model_def(value);
    const bool is_own = is_in_mission(game, def != nullptr ? def->file : value) ||
                        (declared_skin != nullptr && is_in_mission(game, declared_skin->file));
    const assets::Model* model = is_own ? game.model(value) : nullptr;
    if (model == nullptr) return;
    for (const assets::Surface& surface : model->surfaces) {
      const assets::Material& material = game.skinned(surface.material, own_skin.empty() ? model->skin : own_skin);
      if (seen_on_models_.insert(&material).second)
        uses_.push_back({AssetKind::material, material.name, spawn.entity, "model", 0, 0, model});
    }
  }

  const LevelState& level_;
  std::vector<AssetUse>& uses_;
  /// What a class names, and none of its entities has inherited so far.
  std::unordered_map<const assets::EntityClass*, std::vector<AssetUse>> pending_of_class_;
  std::set<std::pair<std::string_view, std::string_view>> seen_looks_;
  std::unordered_set<const assets::Material*> seen_on_models_;
};

Draft& add_at(const AssetUse& use, Findings& out, std::string message) {
  if (const std::optional<Primitive> primitive = use.node.as<Primitive>()) {
    const std::string_view material = scene::record(*primitive).written_material(use.part);
    return out.add_at(use.node, std::to_address(material.begin()), std::move(message));
  }
  const Entity entity = *use.node.as<Entity>();
  return use.written != nullptr ? out.add(entity, *use.written, std::move(message))
                                : out.add(entity, use.key, std::move(message));
}

/// Without folder or extension.
std::string_view bare_name(std::string_view path) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  return name.substr(0, name.rfind('.'));
}

}  // namespace

std::string AssetUse::subject() const {
  std::string text = fmt::format("the {} {}", game::name_of(kind), base::in_quotes(name));
  if (on_model != nullptr) return fmt::format("{} on the model {}", text, base::in_quotes(on_model->name));
  if (inherited) return fmt::format("{} of the class {}", text, base::in_quotes(node.as<Entity>()->classname()));
  return text;
}

Draft& AssetUse::report(Findings& out, std::string message) const {
  Draft& finding = add_at(*this, out, std::move(message));
  finding.cause = assets::file_key(name);
  finding.identified_by_cause = key.empty() || on_model != nullptr || inherited;
  return finding;
}

AssetUses::AssetUses(const LevelState& level) {
  if (level.game().completeness() == assets::Completeness::nothing) return;
  Collector collector(level, uses_);
  collector.add_primitives();
  for (const Spawn& spawn : level.spawns()) collector.add_entity(spawn);
}

bool is_spline(const Spawn& spawn) {
  return spawn.is_a("idSplinePath") || spawn.find("curve_Nurbs") || spawn.find("curve_CatmullRomSpline");
}

bool is_in_mission(const assets::Game& game, std::string_view file) {
  const assets::GameFile* found = game.file(file);
  return found != nullptr && found->in_mission;
}

std::string AssetSuggester::operator()(std::string_view wrong) {
  // Each search goes through every name of the game. Beyond this many, the trouble is not typing.
  constexpr std::size_t most_searches = 200;
  if (!known_.contains(wrong) && known_.size() >= most_searches) return {};
  const auto [place, is_new] = known_.try_emplace(wrong);
  if (is_new) {
    const std::span<const std::string> names = game_.names(kind_);
    const std::string key = assets::file_key(wrong);
    // An asset that was moved or converted keeps its bare name.
    const auto moved = std::ranges::find(names, bare_name(key), bare_name);
    place->second = base::nearest_name(key, names);
    if (!place->second && moved != names.end()) place->second = *moved;
  }
  return did_you_mean(place->second);
}

}  // namespace d3map::lint
