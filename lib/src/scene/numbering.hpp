#pragma once

#include <optional>

#include "scene/storage.hpp"

namespace d3map::scene {

/// Rebuilt on the first call after a structural edit, so look numbers up before a run of such edits, not within it.
const Numbering& numbering(const Storage& storage);

/// The `entity` and `primitive` numbers that outputs show for a node.
struct NodeNumbers {
  std::optional<std::size_t> entity;
  std::optional<std::size_t> primitive;
};
NodeNumbers numbers_of(Node node);

/// The node if it is an entity, its entity if it is a primitive.
std::optional<Entity> entity_of(Node node);

/// Every primitive of the map in file order, for parallel loops.
std::vector<Primitive> all_primitives(const Map& map);

/// For a message that mentions a node: `entity 12 "door"`, or `primitive 3 of entity 0`.
std::string describe(Node node);

}  // namespace d3map::scene
