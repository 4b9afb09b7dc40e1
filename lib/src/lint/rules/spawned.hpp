// For the rules about what the game does when it spawns an entity.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lint/rules/support.hpp"

namespace d3map::lint {

/// The entities that spawn on some difficulty, in file order.
std::vector<const Spawn*> spawned(const LevelState& level);
/// The same, but none unless the game is The Dark Mod.
std::vector<const Spawn*> spawned_in_darkmod(const LevelState& level);

/// Nothing if that is unknown, or is the business of another rule. Empty if the entity has no skeleton.
std::optional<std::span<const std::string>> joints_of(const Spawn& spawn, const assets::Game& game);
bool has_joint(std::span<const std::string> joints, std::string_view name);
/// To follow a message about a joint that is not there: the nearest name, or that there is no skeleton.
std::string joint_advice(std::span<const std::string> joints, std::string_view name);

}  // namespace d3map::lint
