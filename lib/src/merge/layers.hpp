// Merges what DarkRadiant keeps beside a map: layers, groups, selection sets and properties.
#pragma once

#include "format/editor_data.hpp"
#include "merge/apply.hpp"

namespace d3map::merge {

/// Nothing for a version without a side file that fits. Such a side counts as having changed nothing.
using EditorVersions = Lineage<format::EditorData>;

/// Never a conflict: a node that each side has put into another layer is in both.
format::EditorData merge_editor_data(const EditorVersions& versions, const Map& result, const Lineages& lineages,
                                     std::vector<std::string>& warnings);

/// Puts the nodes into a layer for conflicts too. Those that no version has are in that layer alone.
void add_conflict_layer(format::EditorData& data, std::span<const Node> nodes, const Lineages& lineages);

}  // namespace d3map::merge
