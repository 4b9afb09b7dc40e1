// The scene graph and the link graph, drawn in text.
#pragma once

#include "d3query/rendering.hpp"

namespace d3map::tools {

inline const std::vector<std::string> tree_columns{"level",     "entity", "primitive", "kind",
                                                   "classname", "name",   "children"};

/// The selected nodes, with what is above and below them.
Answer tree_of(const query::Selection& selection, const Request& request);

/// Of a table from query::list_links().
std::string graphviz_text(const query::Table& links, const LevelState& level);

}  // namespace d3map::tools
