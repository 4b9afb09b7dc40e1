#include "format/sidecar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "format/translation.hpp"
#include "format/writer.hpp"
#include "scene/storage.hpp"

namespace d3map::format {
namespace {

using scene::NodeId;

/// How the side file numbers a node.
struct Position {
  EditorId entity = -1;
  std::optional<EditorId> primitive;
  friend bool operator==(const Position&, const Position&) = default;
};

std::string to_text(const Position& position) {
  return position.primitive ? fmt::format("( {} {} )", position.entity, *position.primitive)
                            : fmt::format("( {} )", position.entity);
}

std::string to_text(const std::vector<EditorId>& ids) {
  std::string text;
  for (const EditorId id : ids) text += fmt::format("{} ", id);
  return text;
}

/// Entities and primitives in the order of a file.
class FileOrder {
 public:
  /// Reading hands out ids in file order, and only what was read has a place in the source.
  static FileOrder as_read(const Map& map) {
    FileOrder order(map);
    for (NodeId id = 1; id < scene::id_limit(map); ++id) {
      const scene::NodeRecord& node = scene::Access::storage(map).nodes[id];
      if (node.extent.begin == nullptr) break;
      order.add(id, node.kind);
    }
    return order;
  }

  static FileOrder as_edited(const Map& map) {
    FileOrder order(map);
    for (const Entity entity : map.entities()) {
      order.add(entity.id(), NodeKind::entity);
      for (const Node child : entity.children()) order.add(child.id(), child.kind());
    }
    return order;
  }

  const std::vector<NodeId>& nodes() const { return nodes_; }
  /// Its entity is -1 if the node is not in the file.
  const Position& position(NodeId id) const { return positions_[id]; }

  std::optional<NodeId> find(const Sidecar::Reference& reference) const {
    const std::vector<NodeId>& list = reference.primitive ? primitives_ : entities_;
    const auto index = static_cast<std::size_t>(reference.primitive.value_or(reference.entity));
    if (index >= list.size() || positions_[list[index]].entity != reference.entity) return std::nullopt;
    return list[index];
  }

 private:
  explicit FileOrder(const Map& map) : positions_(scene::id_limit(map)) {}

  void add(NodeId id, NodeKind kind) {
    nodes_.push_back(id);
    (kind == NodeKind::entity ? entities_ : primitives_).push_back(id);
    positions_[id].entity = std::ssize(entities_) - 1;
    if (kind != NodeKind::entity) positions_[id].primitive = std::ssize(primitives_) - 1;
  }

  std::vector<NodeId> nodes_;
  std::vector<NodeId> entities_;
  std::vector<NodeId> primitives_;
  std::vector<Position> positions_;
};

/// The comment that DarkRadiant puts after an entry.
std::string remark(Node node) {
  if (node.kind() == NodeKind::patch) return "// patch (Patch)";
  const std::optional<Entity> entity = node.as<Entity>();
  if (!entity) return "// brush (Brush)";
  const std::string_view name = entity->name().substr(0, entity->name().find_first_of("\r\n"));
  return fmt::format("// entity ({})", name.empty() ? "world" : name);
}

std::string layer_line(const std::vector<EditorId>& layers, Node node, std::string_view line_end) {
  return fmt::format("\t\tNode {{ {}}} {}{}", to_text(layers), remark(node), line_end);
}

/// The entry with the blanks before it, and with the rest of its line if it has the line to itself.
std::string_view with_its_line(std::string_view entry) {
  const char *begin = entry.data(), *const end = begin + entry.size();
  while (begin[-1] == ' ' || begin[-1] == '\t') --begin;
  return {begin, begin[-1] == '\n' || begin[-1] == '\r' ? rest_of_line(end) : end};
}

struct Splice {
  std::string_view part;
  std::string text;
};

Splice layer_splice(const Sidecar& sidecar, const Map& map, const FileOrder& before, const FileOrder& after) {
  const std::vector<Sidecar::LayerEntry>& entries = sidecar.layer_entries;
  // Each entry owns what stands between the one before and itself.
  std::vector<std::string_view> pieces;
  const char *const begin = with_its_line(entries.front().text).data(), *end = begin;
  for (const Sidecar::LayerEntry& entry : entries) {
    pieces.emplace_back(end, rest_of_line(entry.text.data() + entry.text.size()));
    end += pieces.back().size();
  }
  const auto has_entry = [&](NodeId id) { return id <= std::min(entries.size(), before.nodes().size()); };
  std::string text;
  for (const NodeId id : after.nodes()) {
    const Node node = scene::node_with_id(map, id);
    const NodeId parent = node.parent()->id();
    const bool inherits = id > before.nodes().size() && parent != scene::root_id && has_entry(parent);
    text += has_entry(id) ? std::string(pieces[id - 1])
                          : layer_line(inherits ? entries[parent - 1].layers : Membership().layers, node,
                                       sidecar.source->line_end());
  }
  return {{begin, end}, std::move(text)};
}

std::string in_escaped_quotes(std::string_view name) {
  std::string text = "\"";
  for (const char c : name) text += c == '"' ? std::string_view("&quot;") : std::string_view(&c, 1);
  return text + '"';
}

/// A layer's name is written bare, so nothing in it may open a block, a string or a comment.
std::string bare(std::string name) {
  std::replace_if(name.begin(), name.end(), [](char c) { return c == '{' || c == '}' || c == '"'; }, '_');
  for (std::size_t i = 1; i < name.size(); ++i)
    if (name[i - 1] == '/' && (name[i] == '/' || name[i] == '*')) name[i] = '_';
  return name;
}

std::string block(std::string_view name, std::string_view lines) {
  return fmt::format("\t{}\n\t{{\n{}\t}}\n", name, lines);
}

std::string property_blocks(const EditorData& data) {
  std::string properties, timings;
  for (const auto& [key, value] : data.properties) {
    properties += fmt::format("\t\tKeyValue {{ {} {} }} \n", in_escaped_quotes(key), in_escaped_quotes(value));
    if (key == "EditTimeInSeconds" && !value.empty() && value.find_first_not_of("0123456789") == std::string::npos)
      timings = block("MapEditTimings", fmt::format("\t\tTotalSecondsEdited {{ {} }}\n", value));
  }
  return block("MapProperties", properties) + timings;
}

std::string layer_blocks(const EditorData& data) {
  std::string names, parents;
  std::vector<EditorId> hidden;
  EditorId active = 0;
  for (const Layer& layer : data.layers.empty() ? std::vector<Layer>{{0, "Default"}} : data.layers) {
    names += fmt::format("\t\tLayer {} {{ {} }}\n", layer.id, bare(layer.name));
    parents += fmt::format("\t\tLayer {} Parent {{ {} }}\n", layer.id, layer.parent);
    if (layer.hidden) hidden.push_back(layer.id);
    if (layer.active) active = layer.id;
  }
  return block("Layers", names) +
         block("LayerProperties",
               fmt::format("\t\tActiveLayer {{ {} }}\n\t\tHiddenLayers {{ {}}}\n", active, to_text(hidden))) +
         block("LayerHierarchy", parents);
}

}  // namespace

EditorData editor_data(const Sidecar& sidecar, const Map& map) {
  const FileOrder order = FileOrder::as_read(map);
  EditorData data = sidecar.names;
  data.nodes.resize(order.nodes().size() + 1);
  for (std::size_t i = 0; i < std::min(order.nodes().size(), sidecar.layer_entries.size()); ++i)
    if (!sidecar.layer_entries[i].layers.empty()) data.nodes[i + 1].layers = sidecar.layer_entries[i].layers;
  for (const Sidecar::Reference& reference : sidecar.references) {
    const std::optional<NodeId> id = order.find(reference);
    if (!id) continue;
    Membership& membership = data.nodes[*id];
    membership.groups.insert(membership.groups.end(), reference.groups.begin(), reference.groups.end());
    if (reference.set) membership.sets.push_back(*reference.set);
  }
  return data;
}

Result<std::optional<EditorData>> read_editor_data(const Map& map, const std::filesystem::path& map_file) {
  if (notation_of(map) != Notation::text) return std::optional(embedded_editor_data(map));
  const Result<std::optional<Sidecar>> sidecar = read_sidecar(map_file);
  if (!sidecar) return sidecar.error();
  return *sidecar ? std::optional(editor_data(**sidecar, map)) : std::nullopt;
}

std::optional<Error> misfit(const Sidecar& sidecar, const Map& map) {
  const FileOrder order = FileOrder::as_read(map);
  const std::vector<Sidecar::LayerEntry>& entries = sidecar.layer_entries;
  if (!entries.empty() && entries.size() != order.nodes().size())
    return sidecar.source->error_at(
        entries[std::min(entries.size() - 1, order.nodes().size())].text.data(),
        fmt::format("the side file gives layers to {} entities and primitives, but the map has {}", entries.size(),
                    order.nodes().size()));
  for (const Sidecar::Reference& reference : sidecar.references)
    if (!order.find(reference))
      return sidecar.source->error_at(
          reference.numbers.data(),
          fmt::format("a selection {} holds the node {}, which the map does not have", reference.set ? "set" : "group",
                      to_text(Position{reference.entity, reference.primitive})));
  return std::nullopt;
}

bool is_restructured(const Map& map) {
  return scene::revision(map) > 0 && FileOrder::as_read(map).nodes() != FileOrder::as_edited(map).nodes();
}

std::string remapped(const Sidecar& sidecar, const Map& map) {
  const std::string_view whole = sidecar.source->text();
  const FileOrder before = FileOrder::as_read(map), after = FileOrder::as_edited(map);
  if (before.nodes() == after.nodes()) return sidecar.source->encode(std::string(whole));

  std::vector<Splice> splices;
  if (!sidecar.layer_entries.empty()) splices.push_back(layer_splice(sidecar, map, before, after));
  for (const Sidecar::Reference& reference : sidecar.references) {
    const std::optional<NodeId> id = before.find(reference);
    if (!id || after.position(*id).entity < 0) {
      splices.push_back({with_its_line(reference.text), {}});
    } else if (after.position(*id) != before.position(*id)) {
      splices.push_back({reference.numbers, to_text(after.position(*id))});
    }
  }
  std::sort(splices.begin(), splices.end(),
            [](const Splice& a, const Splice& b) { return a.part.data() < b.part.data(); });
  std::string text;
  const char* copied = whole.data();
  for (const Splice& splice : splices) {
    text.append(copied, splice.part.data()).append(splice.text);
    copied = splice.part.data() + splice.part.size();
  }
  return sidecar.source->encode(std::move(text.append(copied, whole.data() + whole.size())));
}

std::string sidecar_text(const EditorData& data, const Map& map) {
  const FileOrder order = FileOrder::as_edited(map);
  std::string layer_lines, group_lines, groups, sets;
  std::map<EditorId, std::string> set_members;
  for (const NodeId id : order.nodes()) {
    const Node node = scene::node_with_id(map, id);
    const Membership& membership = data.of(node);
    layer_lines += layer_line(membership.layers, node, "\n");
    if (!membership.groups.empty())
      group_lines += fmt::format("\t\tNode {{ {} ( {}) }} {}\n", to_text(order.position(id)),
                                 to_text(membership.groups), remark(node));
    for (const EditorId set : membership.sets) set_members[set] += to_text(order.position(id)) + ' ';
  }
  for (const Selection& group : data.groups)
    groups += fmt::format("\t\tSelectionGroup {} {{ {} }}\n", group.id, in_escaped_quotes(group.name));
  for (const Selection& set : data.sets)
    sets +=
        fmt::format("\t\tSelectionSet {} {{ {} }} {{ {}}}\n", set.id, in_escaped_quotes(set.name), set_members[set.id]);
  return "DarkRadiant Map Information File Version 2\n{\n" + property_blocks(data) + layer_blocks(data) +
         block("NodeToLayerMapping", layer_lines) + block("SelectionSets", sets) + block("SelectionGroups", groups) +
         block("SelectionGroupNodeMapping", group_lines) + "}\n";
}

}  // namespace d3map::format
