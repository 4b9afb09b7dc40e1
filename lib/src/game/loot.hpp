// The Dark Mod's loot: what the entities of a map, and their attachments, are worth.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "game/spawn.hpp"

namespace d3map::game {

inline constexpr std::size_t difficulty_count = 3;

/// Other than `total`, as `inv_loot_type` numbers them.
enum class LootGroup : std::uint8_t { total, jewels, gold, goods };

/// By a name that objectives use, such as "loot_gold".
std::optional<LootGroup> loot_group_named(std::string_view name);
/// Such as "gold", and "loot" for the total.
std::string_view name_of(LootGroup group);

class Loot {
 public:
  Loot(std::span<const Spawn> spawns, Profile profile);

  std::int64_t amount(LootGroup group, std::size_t difficulty) const {
    return amounts_.at(difficulty).at(static_cast<std::size_t>(group));
  }
  /// Why there may be more, to follow "as". Empty if there cannot be.
  const std::string& doubt() const { return doubt_; }

 private:
  void add(const Spawn& holder, std::string_view type, std::string_view value);

  std::array<std::array<std::int64_t, 4>, difficulty_count> amounts_{};
  std::string doubt_;
};

}  // namespace d3map::game
