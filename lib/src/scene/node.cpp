#include "base/text.hpp"
#include "scene/numbering.hpp"
#include "scene/placement.hpp"
#include "scene/storage.hpp"

namespace d3map {
namespace {

std::optional<Node> linked(Node node, scene::NodeId scene::NodeRecord::* link) {
  const scene::NodeId id = scene::node_record(node).*link;
  if (id == scene::no_node) return std::nullopt;
  return scene::Access::node(scene::Access::storage(node), id);
}

}  // namespace

std::string_view to_string(NodeKind kind) {
  constexpr std::array<std::string_view, 5> names{"root", "entity", "brush", "patch", "mesh"};
  return names[static_cast<std::size_t>(kind)];
}

NodeKind Node::kind() const { return scene::node_record(*this).kind; }

bool Node::exists() const {
  const scene::NodeRecord& node = scene::node_record(*this);
  return !node.removed && (node.parent == scene::no_node || !storage_->nodes[node.parent].removed);
}

std::optional<Node> Node::parent() const { return linked(*this, &scene::NodeRecord::parent); }
std::optional<Node> Node::first_child() const { return linked(*this, &scene::NodeRecord::first_child); }
std::optional<Node> Node::last_child() const { return linked(*this, &scene::NodeRecord::last_child); }
std::optional<Node> Node::next_sibling() const { return linked(*this, &scene::NodeRecord::next); }
std::optional<Node> Node::previous_sibling() const { return linked(*this, &scene::NodeRecord::previous); }
std::size_t Node::child_count() const { return scene::node_record(*this).child_count; }
Children<Node> Node::children() const { return Children<Node>(*this); }
std::size_t Node::index() const { return scene::numbering(*storage_).index[id_]; }

Location Node::location() const {
  const base::TextPosition position = storage_->source->position(scene::node_record(*this).extent.begin);
  return {position.line, position.column};
}

std::optional<Instance> Node::instance() const {
  const Node root(storage_, scene::root_id);
  if (*this == root) return Instance{Path(root), {}};
  const std::optional<Node> holder = kind() == NodeKind::entity ? *this : parent();
  if (!holder || holder->parent() != root) return std::nullopt;
  return Instance{*holder == *this ? Path(root, *this) : Path(root, *holder, *this), holder->as<Entity>()->placement()};
}

std::span<const KeyValue> Entity::keys() const { return scene::record(*this).keys; }

std::optional<std::string_view> Entity::find(std::string_view key) const {
  const scene::EntityRecord& record = scene::record(*this);
  if ((record.key_bits & scene::key_bit(key)) == 0) return std::nullopt;
  const std::span<const KeyValue> pairs = record.keys;
  for (auto pair = pairs.rbegin(); pair != pairs.rend(); ++pair)
    if (base::same_ignoring_case(pair->key, key)) return pair->value;
  return std::nullopt;
}

Transform Entity::placement() const { return scene::placement(*this); }

}  // namespace d3map
