#include "game/spawn.hpp"

#include <algorithm>
#include <array>
#include <unordered_set>

#include "assets/reference.hpp"
#include "base/numbers.hpp"
#include "base/profile_facts.hpp"
#include "base/text.hpp"
#include "base/vector_text.hpp"
#include "game/overlay.hpp"
#include "scene/placement.hpp"

namespace d3map::game {
namespace {

constexpr std::array<std::string_view, 6> kind_names{"class", "material", "model", "skin", "sound", "particle"};

/// Whether a `def_attach` key leads to something that gives light. `left` counts down the classes to be looked at.
template <typename Keys>
bool attaches_light(const Keys& keys, const Spawn* own, const Classes& classes, std::size_t depth, std::size_t& left) {
  for (const auto& [key, value] : keys) {
    if (!base::starts_ignoring_case(key, "def_attach") || left == 0) continue;
    --left;
    const ClassFacts& attached = classes.facts(own != nullptr ? own->value(key) : value);
    if (attached.likely_class == "idLight" || attached.kind_by_name == EntityKind::light) return true;
    if (attached.def != nullptr && depth < attachment_depth &&
        attaches_light(attached.def->keys(), nullptr, classes, depth + 1, left))
      return true;
  }
  return false;
}

/// Editors write these keys for one kind of entity only.
std::string_view likely_class_of(const Spawn& spawn) {
  if (!spawn.likely_class.empty() || spawn.keys_known()) return spawn.likely_class;
  if (spawn.find("light_radius") || spawn.find("light_target")) return "idLight";
  return spawn.class_matches("atdm:*door*") && (spawn.find("rotate") || spawn.find("translate")) ? "CFrobDoor" : "";
}

std::uint8_t modes_of(const Spawn& spawn, Profile profile) {
  const auto set = [&](std::string_view key) { return base::leading_integer(spawn.entity.value(key)) != 0; };
  if (spawn.classname.empty()) return 0;
  if (base::same_ignoring_case(spawn.classname, "func_group") &&
      (facts::drops_groups_and_inlined_statics(profile) || spawn.entity.find("_tb_type") ||
       scene::is_merged_into_world(spawn.entity)))
    return 0;
  if (facts::drops_groups_and_inlined_statics(profile) && base::same_ignoring_case(spawn.classname, "func_static") &&
      set("inline"))
    return 0;

  // Multiplayer is left out: a map that is played both ways is rare, and would make all difficulties overlap.
  constexpr std::array<std::string_view, 3> darkmod{"diff_0_nospawn", "diff_1_nospawn", "diff_2_nospawn"};
  constexpr std::array<std::string_view, 3> doom3{"not_easy", "not_medium", "not_hard"};
  unsigned modes = 0;
  for (std::size_t level = 0; level < 3; ++level)
    if (!set((facts::has_missions(profile) ? darkmod : doom3)[level])) modes |= 1U << level;
  constexpr unsigned multiplayer_only = 1U << 3;
  if (modes == 0 && !facts::has_missions(profile) && !set("not_multiplayer")) modes = multiplayer_only;
  return static_cast<std::uint8_t>(modes);
}

}  // namespace

std::optional<std::string_view> Spawn::find(std::string_view key) const {
  std::optional<std::string_view> own = entity.find(key);
  if (is_overlaid(key)) own = overlaid->find(key)->empty() ? std::nullopt : overlaid->find(key);
  return own || def == nullptr ? own : def->find(key);
}

bool Spawn::is_overlaid(std::string_view key) const { return overlaid != nullptr && overlaid->find(key); }

bool Spawn::flag(std::string_view key, bool fallback) const {
  const std::optional<std::string_view> text = find(key);
  return text ? base::leading_integer(*text) != 0 : fallback;
}

double Spawn::number(std::string_view key, double fallback) const {
  const std::optional<std::string_view> text = find(key);
  return text ? base::leading_number(*text) : fallback;
}

Vec3 Spawn::vector(std::string_view key, const Vec3& fallback) const {
  const std::optional<std::string_view> text = find(key);
  return text ? base::parse_vector(*text) : fallback;
}

bool Spawn::lacks(std::string_view key) const {
  const std::optional<std::string_view> found = find(key);
  return found ? found->empty() : keys_known();
}

bool Spawn::seems_a(std::string_view ancestor) const { return engine_class_derives(likely_class_of(*this), ancestor); }

EntityKind Spawn::kind() const {
  EntityKind kind = kind_of_engine_class(likely_class_of(*this));
  if ((kind == EntityKind::other || kind == EntityKind::model) && kind_by_name != EntityKind::other)
    kind = kind_by_name;
  if (kind == EntityKind::ai || kind == EntityKind::door) return kind;
  std::size_t left = attachments_per_entity;
  const bool carries_light = attaches_light(entity.keys(), this, *classes, 1, left) ||
                             (def != nullptr && attaches_light(def->keys(), this, *classes, 1, left));
  return carries_light ? EntityKind::light : kind;
}

bool Spawn::inherits(std::string_view class_name) const {
  return base::same_ignoring_case(classname, class_name) || (def != nullptr && def->inherits(class_name));
}

bool Spawn::class_matches(std::string_view glob) const {
  const auto matches = [&](std::string_view each) { return base::matches_glob(each, glob); };
  return matches(classname) || (def != nullptr && std::ranges::any_of(def->unknown_ancestors(), matches));
}

const ClassFacts& Classes::facts(std::string_view classname) const {
  return facts_.get(classname, [&] { return class_facts(classname, game_); });
}

Spawn Classes::spawn(Entity entity, const OverlaidKeys* overlaid) const {
  const std::string_view classname =
      overlaid != nullptr ? overlaid->find("classname").value_or(entity.classname()) : entity.classname();
  Spawn spawn{facts(classname), entity, this, classname};
  spawn.overlaid = overlaid;
  spawn.name = spawn.value("name");
  if (const std::optional<std::string_view> own = entity.find("spawnclass"))
    spawn.engine_class = spawn.likely_class = *own;
  return spawn;
}

Spawns::Spawns(const Map& map, const assets::Game& game, const Overlay* overlay)
    : profile_(map.profile()), overlay_(overlay), classes_(&game) {
  std::unordered_set<std::string_view> removed;
  if (const std::optional<Entity> world = map.entity(0))
    for (const auto& [key, classname] : world->keys())
      if (base::starts_ignoring_case(key, "removeEntities")) removed.insert(classname);

  all_.reserve(map.root().child_count());
  by_name_.reserve(all_.capacity());
  for (const Entity entity : map.entities()) {
    Spawn& spawn =
        all_.emplace_back(classes_.spawn(entity, overlay != nullptr ? overlay->changes_to(entity) : nullptr));
    spawn.modes = removed.contains(spawn.classname) ? 0 : modes_of(spawn, profile_);
    if (!spawn.name.empty()) by_name_.try_emplace(spawn.name, &spawn);
  }
}

const Spawn* Spawns::named(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : found->second;
}

std::string_view name_of(AssetKind kind) { return kind_names[static_cast<std::size_t>(kind)]; }

std::optional<AssetKind> kind_named_by(std::string_view key, std::string_view value, const Spawn& spawn) {
  const auto is = [&](std::string_view name) { return base::same_ignoring_case(key, name); };
  if (!value.empty() && is("broken") && facts::broken_models_are_files(scene::profile_of(spawn.entity)))
    return AssetKind::model;
  if (is("texture") && spawn.is_a("idLight") && !value.empty() && value != "-") return AssetKind::material;
  // The other keys that name assets are left to the graph of references.
  const std::optional<assets::NameKind> kind = assets::kind_of_key(key, value);
  if (kind == assets::NameKind::model) return AssetKind::model;
  if (kind == assets::NameKind::sound) return AssetKind::sound;
  if (kind == assets::NameKind::skin && is("skin") && spawn.value("random_skin").empty()) return AssetKind::skin;
  return std::nullopt;
}

}  // namespace d3map::game
