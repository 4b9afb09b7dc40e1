// How every tool identifies a node.
#pragma once

#include <string>

#include "base/json.hpp"
#include "common/table.hpp"
#include "d3map/node.hpp"

namespace d3map::tools {

/// "entity", "primitive", "kind" and "name" (the entity's), each null where it does not apply.
base::Json node_json(Node node);

/// The same four as cells, empty where they do not apply.
Row node_row(Node node);
inline const Row node_headings{"entity", "primitive", "kind", "name"};

/// Rounded to thousandths, in the shortest spelling.
std::string number_cell(double value);
/// The cells of `more` after those of `row`.
Row joined(Row row, const Row& more);

}  // namespace d3map::tools
