// What a map asks of the game, gathered once for all the rules about assets.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "assets/game.hpp"
#include "lint/findings.hpp"

namespace d3map::lint {

struct AssetUse {
  AssetKind kind;
  /// As it is written.
  std::string_view name;
  /// The entity with the key, or the first primitive with the material.
  Node node;
  /// Empty for a primitive.
  std::string_view key;
  /// Which face or polygon of the primitive, and how many in the map have this material.
  std::size_t part = 0;
  std::size_t part_count = 0;
  /// For a material on a model.
  const assets::Model* on_model = nullptr;
  /// One of the entity's keys(), if the name is its value.
  const KeyValue* written = nullptr;
  bool inherited = false;

  /// Such as `the model "a.ase"`, and where it comes from unless that is plain to see.
  std::string subject() const;
  /// Adds a finding at the use, with the asset as its cause.
  Draft& report(Findings& out, std::string message) const;
};

/// An entity's own keys count for each entity. Materials, and keys that come from a class, count once. Of what the
/// base game's classes and models name, only `model` counts: a mapper can do nothing about the rest.
class AssetUses {
 public:
  explicit AssetUses(const LevelState& level);
  std::span<const AssetUse> all() const { return uses_; }

 private:
  std::vector<AssetUse> uses_;
};

/// Editors give a spline its own name as `model`, though it needs no primitives.
bool is_spline(const Spawn& spawn);

/// Whether this game path is one of the mission's own files.
bool is_in_mission(const assets::Game& game, std::string_view file);

/// Ends messages with the game's nearest name.
class AssetSuggester {
 public:
  AssetSuggester(const assets::Game& game, AssetKind kind) : game_(game), kind_(kind) {}
  std::string operator()(std::string_view wrong);

 private:
  const assets::Game& game_;
  AssetKind kind_;
  std::unordered_map<std::string_view, std::optional<std::string_view>> known_;
};

}  // namespace d3map::lint
