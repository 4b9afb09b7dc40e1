#include "scene/storage.hpp"

#include "base/text.hpp"
#include "base/vector_text.hpp"

namespace d3map::scene {
namespace {

/// Follows the engine's parser through an entity's keys.
class OriginTracker {
 public:
  void read(const KeyValue& pair) {
    if (base::same_ignoring_case(pair.key, "origin")) origin_ = base::parse_vector(pair.value);
    if (base::same_ignoring_case(pair.key, "classname") && base::same_ignoring_case(pair.value, "worldspawn"))
      world_ = true;
  }
  Vec3 origin() const { return world_ ? Vec3(0) : origin_; }

 private:
  Vec3 origin_{0};
  bool world_ = false;
};

}  // namespace

Storage::Storage(std::unique_ptr<const base::SourceText> text)
    : source(std::move(text)),
      header_end(source->text().data() + source->text().size()),
      trailer_lead(header_end),
      nodes(1) {}

NodeId Storage::add_entity(const Extent& extent) {
  nodes.push_back({.detail = static_cast<std::uint32_t>(entities.size()), .kind = NodeKind::entity, .extent = extent});
  entities.push_back({std::pmr::vector<KeyValue>(&key_memory), std::pmr::vector<KeyText>(&key_memory)});
  return static_cast<NodeId>(nodes.size() - 1);
}

NodeId Storage::add_primitive(const PrimitiveRecord& primitive, const Extent& extent) {
  nodes.push_back(
      {.detail = static_cast<std::uint32_t>(primitives.size()), .kind = kind_of(primitive.syntax), .extent = extent});
  primitives.push_back(primitive);
  return static_cast<NodeId>(nodes.size() - 1);
}

void Storage::link(NodeId child, NodeId parent, NodeId before) {
  NodeId& back_link = before == no_node ? nodes[parent].last_child : nodes[before].previous;
  const NodeId previous = std::exchange(back_link, child);
  (previous == no_node ? nodes[parent].first_child : nodes[previous].next) = child;
  nodes[child].parent = parent;
  nodes[child].previous = previous;
  nodes[child].next = before;
  ++nodes[parent].child_count;
}

void Storage::unlink(NodeId child) {
  NodeRecord& node = nodes[child];
  NodeRecord& parent = nodes[node.parent];
  (node.previous == no_node ? parent.first_child : nodes[node.previous].next) = node.next;
  (node.next == no_node ? parent.last_child : nodes[node.next].previous) = node.previous;
  --parent.child_count;
  node.parent = node.previous = node.next = no_node;
}

void Storage::for_each_item(NodeId entity, base::FunctionRef<void(std::size_t)> on_key,
                            base::FunctionRef<void(NodeId)> on_primitive) const {
  const std::span<const KeyText> keys = entities[nodes[entity].detail].key_texts;
  std::size_t key = 0;
  for (NodeId child = nodes[entity].first_child; child != no_node; child = nodes[child].next) {
    while (key < keys.size() && (!keys[key].follows_primitive || primitives[nodes[child].detail].moved ||
                                 keys[key].extent.begin < nodes[child].extent.begin))
      on_key(key++);
    on_primitive(child);
  }
  while (key < keys.size()) on_key(key++);
}

void Storage::update_file_origins(NodeId entity) {
  if (nodes[entity].child_count == 0) return;
  const std::span<const KeyValue> keys = entities[nodes[entity].detail].keys;
  OriginTracker tracker;
  for_each_item(
      entity, [&](std::size_t key) { tracker.read(keys[key]); },
      [&](NodeId child) { primitives[nodes[child].detail].file_origin = tracker.origin(); });
}

Vec3 Storage::final_file_origin(NodeId entity) const {
  OriginTracker tracker;
  for (const KeyValue& pair : entities[nodes[entity].detail].keys) tracker.read(pair);
  return tracker.origin();
}

}  // namespace d3map::scene
