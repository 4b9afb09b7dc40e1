#pragma once

#include <array>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "game/links.hpp"

namespace d3map::game {

struct Edge {
  Entity from;
  KeyValue key;
  /// The part of the key's value that names the other entity.
  std::string_view name;
  /// Nothing if no entity has that name.
  std::optional<Entity> to;
};

/// The keys that may name the model which an entity's primitives make. That has the entity's name, in any case.
inline constexpr std::array<std::string_view, 2> brush_model_keys{"model", "clipmodel"};

/// The keys by which entities name each other, whether or not the game spawns them. A key that borrows another entity's
/// brush model is one too.
class LinkGraph {
 public:
  LinkGraph(const Spawns& spawns, const Links& keyed);

  /// In file order.
  const std::vector<Edge>& all() const { return links_; }
  std::span<const Edge> from(Entity entity) const;
  std::vector<Edge> to(std::string_view name) const;

 private:
  std::vector<Edge> links_;
  std::unordered_map<std::string_view, std::vector<std::size_t>> by_name_;
};

}  // namespace d3map::game
