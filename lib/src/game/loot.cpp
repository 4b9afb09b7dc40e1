#include "game/loot.hpp"

#include <algorithm>

#include "base/escape.hpp"
#include "base/numbers.hpp"
#include "game/attachments.hpp"
#include "game/spawn_keys.hpp"

namespace d3map::game {
namespace {

constexpr std::array<std::string_view, 4> loot_group_names{"loot_total", "loot_jewels", "loot_gold", "loot_goods"};

/// Through a key such as `def_drop` or `def_flinder`, a SEED, or a difficulty setting.
bool may_make_loot(const Spawn& spawn) {
  if (spawn.is_a("Seed")) return true;
  const auto spawns_loot = [&](const KeyValue& pair) {
    if (pair.value.empty() || base::starts_ignoring_case(pair.key, "def_attach")) return false;
    const assets::EntityClass* def = spawn.classes->facts(pair.value).def;
    return def != nullptr && base::leading_integer(def->value("inv_loot_value")) > 0;
  };
  const auto changes_loot = [](const KeyValue& pair) { return base::starts_ignoring_case(pair.value, "inv_loot_"); };
  return std::ranges::any_of(keys_starting(spawn, "def_"), spawns_loot) ||
         std::ranges::any_of(own_keys_starting(spawn.entity, "diff_"), changes_loot);
}

}  // namespace

std::optional<LootGroup> loot_group_named(std::string_view name) {
  for (std::size_t i = 0; i < loot_group_names.size(); ++i)
    if (loot_group_names[i] == name) return static_cast<LootGroup>(i);
  return std::nullopt;
}

std::string_view name_of(LootGroup group) {
  const std::string_view name = loot_group_names[static_cast<std::size_t>(group)];
  return group == LootGroup::total ? "loot" : name.substr(name.find('_') + 1);
}

Loot::Loot(std::span<const Spawn> spawns, Profile profile) {
  for (const Spawn& spawn : spawns) {
    if (spawn.modes == 0 || spawn.def == nullptr) continue;
    add(spawn, spawn.value("inv_loot_type"), spawn.value("inv_loot_value"));
    const Attachments attachments(spawn, profile);
    for (const Attachment& each : attachments.all())
      add(spawn, attachments.find(each, "inv_loot_type").value_or(""),
          attachments.find(each, "inv_loot_value").value_or(""));
    if (doubt_.empty() && may_make_loot(spawn))
      doubt_ = "the class " + base::in_quotes(spawn.classname) + " may make more";
  }
}

void Loot::add(const Spawn& holder, std::string_view type, std::string_view value) {
  const int group = base::leading_integer(type), worth = base::leading_integer(value);
  if (group < 1 || group > static_cast<int>(LootGroup::goods) || worth <= 0) return;
  for (std::size_t difficulty = 0; difficulty < difficulty_count; ++difficulty) {
    if (((holder.modes >> difficulty) & 1U) == 0) continue;
    amounts_[difficulty][static_cast<std::size_t>(LootGroup::total)] += worth;
    amounts_[difficulty][static_cast<std::size_t>(group)] += worth;
  }
}

}  // namespace d3map::game
