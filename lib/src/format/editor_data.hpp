// What DarkRadiant keeps besides the map itself, in a `.darkradiant` side file or within a `.mapx`.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "d3map/node.hpp"

namespace d3map::format {

using EditorId = std::int64_t;

struct Layer {
  EditorId id = 0;
  std::string name;
  /// -1 at the top.
  EditorId parent = -1;
  bool active = false;
  bool hidden = false;
  friend bool operator==(const Layer&, const Layer&) = default;
};

/// A selection group or a selection set.
struct Selection {
  EditorId id = 0;
  std::string name;
  friend bool operator==(const Selection&, const Selection&) = default;
};

struct Membership {
  std::vector<EditorId> layers{0};
  /// The innermost first.
  std::vector<EditorId> groups;
  std::vector<EditorId> sets;
  friend bool operator==(const Membership&, const Membership&) = default;
};

struct EditorData {
  std::vector<Layer> layers;
  std::vector<Selection> groups;
  std::vector<Selection> sets;
  std::vector<std::pair<std::string, std::string>> properties;
  /// By Node::id(). It may be shorter than the map: the rest is in layer 0 and nothing else.
  std::vector<Membership> nodes;

  const Membership& of(std::size_t node_id) const {
    static const Membership plain;
    return node_id < nodes.size() ? nodes[node_id] : plain;
  }
  const Membership& of(Node node) const { return of(node.id()); }
  /// Empty if there is no such layer.
  std::string_view layer_name(EditorId id) const {
    const auto found = std::find_if(layers.begin(), layers.end(), [&](const Layer& layer) { return layer.id == id; });
    return found == layers.end() ? std::string_view() : found->name;
  }
  friend bool operator==(const EditorData&, const EditorData&) = default;
};

}  // namespace d3map::format
