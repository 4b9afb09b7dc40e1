// Who follows whom, by the key `bind`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "game/spawn.hpp"

namespace d3map::spatial {

class Binds {
 public:
  struct Link {
    Entity entity;
    /// Nothing at the top of a chain, and for the members of a cycle.
    std::optional<Entity> master;
    /// Whether it also turns with its master.
    bool orientated = true;
    /// How many masters are above it.
    std::size_t depth = 0;
    std::vector<Entity> followers;
    /// The keys that all this was made from.
    std::string_view name;
    std::string_view bind;
  };

  Binds(Node root, const game::Classes& classes);

  /// Null unless the entity has a `bind` or is named by one.
  const Link* find(Entity entity) const;
  /// In file order.
  const std::vector<Link>& links() const { return links_; }
  const std::vector<std::vector<Entity>>& cycles() const { return cycles_; }
  /// Whether the table still holds after an edit, an insertion or a removal of this entity.
  bool holds_for(Entity entity) const;

 private:
  Link& link(Entity entity) { return links_[index_.at(entity.id())]; }
  void break_cycles_and_count_depths();

  Node root_;
  const game::Classes* classes_;
  std::vector<Link> links_;
  std::unordered_map<std::uint32_t, std::size_t> index_;
  std::unordered_set<std::string_view> wanted_names_;
  std::vector<std::vector<Entity>> cycles_;
};

/// What a follower's place is multiplied by, from the left, when its master has gone from `rest` to `now`.
Transform inherited_motion(const Transform& rest, const Transform& now, bool orientated);

}  // namespace d3map::spatial
