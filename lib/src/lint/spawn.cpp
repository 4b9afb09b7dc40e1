#include "lint/spawn.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "assets/game.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "lint/core_classes.hpp"
#include "scene/placement.hpp"

namespace d3map::lint {
namespace {

struct ClassFacts {
  const assets::EntityClass* def = nullptr;
  const CoreClass* core = nullptr;
  std::string_view name;
  std::string_view engine_class;
  bool removed = false;
};

ClassFacts class_facts(std::string_view classname, const assets::Game& game) {
  ClassFacts facts{.def = game.entity_class(classname), .core = core_class(classname)};
  if (facts.def != nullptr) {
    for (const assets::ClassDef* ancestor : facts.def->lineage())
      if (facts.core == nullptr) facts.core = core_class(ancestor->name);
    for (const std::string_view ancestor : facts.def->unknown_ancestors())
      if (facts.core == nullptr) facts.core = core_class(ancestor);
    facts.name = facts.def->value("name");
    facts.engine_class = facts.def->value("spawnclass");
  }
  const bool declared = facts.def != nullptr && facts.def->complete();
  if (facts.engine_class.empty() && !declared && facts.core != nullptr) facts.engine_class = facts.core->engine_class;
  return facts;
}

std::uint8_t modes_of(const Spawn& spawn, Profile profile) {
  const auto set = [&](std::string_view key) { return base::leading_integer(spawn.entity.value(key)) != 0; };
  if (spawn.classname.empty()) return 0;
  if (base::same_ignoring_case(spawn.classname, "func_group") &&
      (profile == Profile::darkmod || spawn.entity.find("_tb_type") || scene::is_merged_into_world(spawn.entity)))
    return 0;
  if (profile == Profile::darkmod && base::same_ignoring_case(spawn.classname, "func_static") && set("inline"))
    return 0;

  // Multiplayer is left out: a map that is played both ways is rare, and would make all difficulties overlap.
  constexpr std::array<std::string_view, 3> darkmod{"diff_0_nospawn", "diff_1_nospawn", "diff_2_nospawn"};
  constexpr std::array<std::string_view, 3> doom3{"not_easy", "not_medium", "not_hard"};
  unsigned modes = 0;
  for (std::size_t level = 0; level < 3; ++level)
    if (!set((profile == Profile::darkmod ? darkmod : doom3)[level])) modes |= 1U << level;
  constexpr unsigned multiplayer_only = 1U << 3;
  if (modes == 0 && profile != Profile::darkmod && !set("not_multiplayer")) modes = multiplayer_only;
  return static_cast<std::uint8_t>(modes);
}

}  // namespace

std::optional<std::string_view> Spawn::find(std::string_view key) const {
  const std::optional<std::string_view> own = entity.find(key);
  return own || def == nullptr ? own : def->find(key);
}

bool Spawn::flag(std::string_view key) const { return base::leading_integer(value(key)) != 0; }

bool Spawn::keys_known() const { return def != nullptr && def->complete(); }

bool Spawn::lacks(std::string_view key) const {
  const std::optional<std::string_view> found = find(key);
  return found ? found->empty() : keys_known();
}

bool Spawn::is_a(std::string_view engine_class_name) const {
  return !engine_class.empty() && engine_class_derives(engine_class, engine_class_name);
}

bool Spawn::inherits(std::string_view class_name) const {
  return base::same_ignoring_case(classname, class_name) || (def != nullptr && def->inherits(class_name));
}

std::vector<Spawn> spawns_of(const Map& map, const assets::Game& game) {
  std::unordered_map<std::string_view, ClassFacts> classes;
  if (const std::optional<Entity> world = map.entity(0))
    for (const auto& [key, classname] : world->keys())
      if (base::starts_ignoring_case(key, "removeEntities")) classes[classname].removed = true;

  std::vector<Spawn> spawns;
  spawns.reserve(map.root().child_count());
  for (const Entity entity : map.entities()) {
    const std::string_view classname = entity.classname();
    const auto [known, added] = classes.try_emplace(classname);
    if (added) known->second = class_facts(classname, game);
    const ClassFacts& facts = known->second;
    Spawn& spawn = spawns.emplace_back(Spawn{.entity = entity,
                                             .classname = classname,
                                             .name = entity.find("name").value_or(facts.name),
                                             .def = facts.def,
                                             .core = facts.core,
                                             .engine_class = entity.find("spawnclass").value_or(facts.engine_class)});
    spawn.modes = facts.removed ? 0 : modes_of(spawn, map.profile());
  }
  return spawns;
}

}  // namespace d3map::lint
