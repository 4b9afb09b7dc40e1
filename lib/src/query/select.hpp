// Picks nodes from a map. docs/query.md describes each filter.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "query/condition.hpp"

namespace d3map::query {

/// `any` is what an editor selects: the world's primitives, and the other entities whole.
enum class NodeLevel { entity, primitive, brush, patch, any };

/// A node must pass every filter and every condition. In a list of patterns, one match is enough.
struct Query {
  NodeLevel level = NodeLevel::entity;
  /// Either takes the place of `level`. Each names a node as find_node() takes it.
  std::optional<std::string> children_of;
  std::optional<std::string> siblings_of;

  /// These test the entity, or a primitive's entity.
  std::vector<std::string> classes;
  std::vector<std::string> names;
  std::vector<std::string> ancestors;
  std::vector<std::string> linked_to;
  std::vector<std::string> linked_from;

  std::vector<Condition> conditions;
  KeySource keys = KeySource::inherited;
  std::vector<std::string> materials;
  std::vector<std::string> layers;
  /// Numbers, or patterns for the names of locations.
  std::vector<std::string> areas;
  std::optional<Box> inside;
  std::optional<Box> touching;
  /// Three numbers, or a node.
  std::optional<std::string> around;
  double radius = 128;
};

/// An entity's name, its number, `ENTITY/PRIMITIVE`, or `root`.
Result<Node> find_node(const Map& map, std::string_view address);

/// In file order. Fails if a node, layer or area that the query names is not there.
Result<std::vector<Node>> select(const LevelState& level, const Query& query);

}  // namespace d3map::query
