#include "lint/rules/spawned.hpp"

#include <algorithm>

#include "base/profile_facts.hpp"

namespace d3map::lint {

std::vector<const Spawn*> spawned(const LevelState& level) {
  std::vector<const Spawn*> spawns;
  spawns.reserve(level.spawns().size());
  for (const Spawn& spawn : level.spawns())
    if (spawn.modes != 0) spawns.push_back(&spawn);
  return spawns;
}

std::vector<const Spawn*> spawned_in_darkmod(const LevelState& level) {
  return facts::has_darkmod_classes(level.profile()) ? spawned(level) : std::vector<const Spawn*>();
}

std::optional<std::span<const std::string>> joints_of(const Spawn& spawn, const assets::Game& game) {
  if (!spawn.keys_known() || !spawn.value("articulatedFigure").empty()) return std::nullopt;
  const std::string_view value = spawn.value("model");
  if (value.empty() || spawn.entity.child_count() > 0) return std::span<const std::string>();
  const assets::Model* model = game.model(value);
  if (model == nullptr || (model->bounds.empty() && model->joints.empty())) return std::nullopt;
  return model->joints;
}

bool has_joint(std::span<const std::string> joints, std::string_view name) {
  return std::ranges::any_of(joints, [&](std::string_view each) { return base::same_ignoring_case(each, name); });
}

std::string joint_advice(std::span<const std::string> joints, std::string_view name) {
  return joints.empty() ? ": it has no skeletal model" : did_you_mean(base::nearest_name(name, joints));
}

}  // namespace d3map::lint
