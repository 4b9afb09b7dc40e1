// Edits beyond those of the public Map, for fixes and rewrites.
#pragma once

#include "scene/storage.hpp"

namespace d3map::scene {

/// Fails for a node of another map, or one that has been removed.
Status check_editable(Node root, Node node);
inline Status check_editable(const Map& map, Node node) { return check_editable(map.root(), node); }

/// Gives one occurrence of a key, by its index in Entity::keys(), another value.
Status set_value_at(Map& map, Entity entity, std::size_t index, std::string_view value);
/// The same for the key itself, which keeps its place and its value.
Status set_key_at(Map& map, Entity entity, std::size_t index, std::string_view key);

/// Removes occurrences of keys, by their indices in Entity::keys(), in any order.
Status remove_keys_at(Map& map, Entity entity, std::span<const std::size_t> indices);

/// Appends a primitive to an entity without touching its text.
void attach(Storage& storage, NodeId primitive, NodeId entity);

}  // namespace d3map::scene
