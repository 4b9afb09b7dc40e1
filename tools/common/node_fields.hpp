// How every tool identifies a node.
#pragma once

#include <string>

#include "base/json.hpp"
#include "common/table.hpp"
#include "d3map/measure.hpp"

namespace d3map::tools {

struct NodeLabel {
  NodeLabel(Node node);
  NodeLabel(const NodeBounds& node)
      : entity(node.entity), primitive(node.primitive), kind(node.kind), name(node.name) {}

  std::optional<std::size_t> entity;
  std::optional<std::size_t> primitive;
  NodeKind kind;
  std::string_view name;
};

/// "entity", "primitive", "kind" and "name" (the entity's), each null where it does not apply.
base::Json node_json(const NodeLabel& node);
/// The same four as cells, empty where they do not apply.
Row node_row(const NodeLabel& node);
inline const Row node_headings{"entity", "primitive", "kind", "name"};

base::Json text_or_null(std::string_view text);
base::Json number_or_null(std::optional<std::size_t> number);
/// Its two corners, rounded outward. Six empty cells if it is empty.
Row box_cells(const Box& box);
/// Rounded to thousandths, in the shortest spelling.
std::string number_cell(double value);
/// The cells of `more` after those of `row`.
Row joined(Row row, const Row& more);

}  // namespace d3map::tools
