// Entities as the game sees them when it spawns them.
#pragma once

#include <unordered_map>
#include <vector>

#include "base/lazy.hpp"
#include "d3map/map.hpp"
#include "game/classes.hpp"

namespace d3map::game {

class Classes;
class Overlay;
struct OverlaidKeys;

/// The map's keys over those of the entityDef. dmap sees only `entity`'s own.
struct Spawn : ClassFacts {
  Entity entity;
  const Classes* classes = nullptr;
  std::string_view classname;
  /// After merging. Empty if it has none.
  std::string_view name;
  /// Set by Spawns: a bit for each difficulty or game mode in which it is spawned; 0 if it never is.
  std::uint8_t modes = 0;
  /// What RBDOOM's overlay changes, which find() heeds. Mostly null.
  const OverlaidKeys* overlaid = nullptr;

  /// Whether the overlay replaces or deletes the map's key.
  bool is_overlaid(std::string_view key) const;
  std::optional<std::string_view> find(std::string_view key) const;
  std::string_view value(std::string_view key) const { return find(key).value_or(std::string_view()); }
  /// These read the value as the engine does.
  bool flag(std::string_view key, bool fallback = false) const;
  double number(std::string_view key, double fallback) const;
  Vec3 vector(std::string_view key, const Vec3& fallback = Vec3(0)) const;
  /// Whether every def that it inherits from was read. If not, a key that seems absent may be there.
  bool keys_known() const { return def != nullptr && def->complete(); }
  /// Whether the key is known to be absent or empty.
  bool lacks(std::string_view key) const;

  /// Whether it is known to be of this C++ class or of one derived from it. Findings rest on this.
  bool is_a(std::string_view ancestor) const { return engine_class_derives(engine_class, ancestor); }
  /// The same by the best guess, for what is measured and drawn.
  bool seems_a(std::string_view ancestor) const;
  EntityKind kind() const;
  /// Whether its classname is this one, or is known to inherit from it.
  bool inherits(std::string_view class_name) const;
  /// Whether the name of the class, or of an ancestor that is not declared, matches.
  bool class_matches(std::string_view glob) const;
};

/// Works each class out once. Any thread may use it, and it must outlive its spawns.
class Classes {
 public:
  /// `game` may be null.
  explicit Classes(const assets::Game* game) : game_(game) {}
  const ClassFacts& facts(std::string_view classname) const;
  Spawn spawn(Entity entity, const OverlaidKeys* overlaid = nullptr) const;
  const assets::Game* game() const { return game_; }

 private:
  const assets::Game* game_;
  mutable base::LazyByName<ClassFacts> facts_;
};

/// A holder carries a candle, which carries a flame. The limits also end classes that attach themselves.
inline constexpr std::size_t attachment_depth = 3;
inline constexpr std::size_t attachments_per_entity = 256;

/// All entities of a map.
class Spawns {
 public:
  /// `overlay` may be null.
  Spawns(const Map& map, const assets::Game& game, const Overlay* overlay = nullptr);

  /// The entities that it adds are not among all().
  const Overlay* overlay() const { return overlay_; }
  Profile profile() const { return profile_; }
  /// In file order.
  std::span<const Spawn> all() const { return all_; }
  /// The first entity of exactly this name, or null.
  const Spawn* named(std::string_view name) const;

 private:
  Profile profile_;
  const Overlay* overlay_;
  Classes classes_;
  std::vector<Spawn> all_;
  std::unordered_map<std::string_view, const Spawn*> by_name_;
};

/// What the value of an entity's key names, if it is an asset.
std::optional<AssetKind> kind_named_by(std::string_view key, std::string_view value, const Spawn& spawn);
/// Such as "class" or "model".
std::string_view name_of(AssetKind kind);

}  // namespace d3map::game
