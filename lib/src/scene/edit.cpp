#include "scene/edit.hpp"

#include <algorithm>
#include <unordered_set>

#include "base/escape.hpp"
#include "base/text.hpp"

namespace d3map {
namespace {

using scene::EntityRecord;
using scene::Storage;

EntityRecord& editable_record(Storage& storage, Entity entity) {
  return storage.entities[storage.nodes[entity.id()].detail];
}

void key_changed(Storage& storage, Entity entity, std::string_view key) {
  if (base::same_ignoring_case(key, "name")) storage.names.invalidate();
  if (base::same_ignoring_case(key, "origin") || base::same_ignoring_case(key, "classname"))
    storage.update_file_origins(entity.id());
  storage.journal.push_back(entity.id());
}

void links_changed(Storage& storage, scene::NodeId node) {
  storage.numbering.invalidate();
  if (storage.nodes[node].kind == NodeKind::entity) storage.names.invalidate();
  storage.journal.push_back(node);
}

Status check_writable(const Map& map, std::string_view text) {
  if (text.find_first_of(std::string_view("\"\n\r\0", 4)) == std::string_view::npos) return success;
  return Error{.message = "a key or value cannot hold a quote or a line end: " + base::in_quotes(text),
               .path = map.path()};
}

/// Writes the value after `key_token`, which ends in the blanks between the two.
void write_value(Storage& storage, KeyValue& pair, scene::KeyText& text, const std::string& key_token,
                 std::string_view value) {
  text.text = storage.keep(key_token + '"' + std::string(value) + '"');
  text.value_begin = static_cast<std::uint32_t>(key_token.size());
  pair.value = base::trim_end(text.text.substr(key_token.size() + 1, value.size()));
}

/// False if it has that value already.
bool replace_value(Storage& storage, EntityRecord& record, std::size_t index, std::string_view value) {
  if (record.keys.at(index).value == value) return false;
  scene::KeyText& text = record.key_texts[index];
  const std::string key_token(text.text.substr(0, text.value_begin));
  write_value(storage, record.keys[index], text, text.value_begin == text.text.size() ? key_token + ' ' : key_token,
              value);
  return true;
}

}  // namespace

Status scene::check_editable(Node root, Node node) {
  const Storage& storage = Access::storage(root);
  if (&Access::storage(node) != &storage)
    return Error{.message = "the node belongs to another map", .path = storage.source->path()};
  if (!node.exists()) return Error{.message = "the node has been removed", .path = storage.source->path()};
  return success;
}

Status scene::set_value_at(Map& map, Entity entity, std::size_t index, std::string_view value) {
  for (Status check : {check_editable(map, entity), check_writable(map, value)})
    if (!check) return check;
  Storage& storage = Access::storage(map);
  if (replace_value(storage, editable_record(storage, entity), index, value))
    key_changed(storage, entity, entity.keys()[index].key);
  return success;
}

Status scene::set_key_at(Map& map, Entity entity, std::size_t index, std::string_view key) {
  for (Status check : {check_editable(map, entity), check_writable(map, key)})
    if (!check) return check;
  Storage& storage = Access::storage(map);
  EntityRecord& edited = editable_record(storage, entity);
  KeyValue& pair = edited.keys.at(index);
  const KeyValue old = pair;
  write_value(storage, pair, edited.key_texts[index], '"' + std::string(key) + "\" ", old.value);
  pair.key = edited.key_texts[index].text.substr(1, key.size());
  edited.key_bits |= key_bit(key);
  for (const std::string_view each : {old.key, key}) key_changed(storage, entity, each);
  return success;
}

Status scene::remove_keys_at(Map& map, Entity entity, std::span<const std::size_t> indices) {
  if (Status editable = check_editable(map, entity); !editable) return editable;
  EntityRecord& edited = editable_record(Access::storage(map), entity);
  std::vector<bool> doomed(edited.keys.size());
  for (const std::size_t index : indices) doomed.at(index) = true;
  std::unordered_set<std::string_view, base::HashIgnoringCase, base::SameIgnoringCase> removed;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < edited.keys.size(); ++i) {
    if (doomed[i]) {
      removed.insert(edited.keys[i].key);
      continue;
    }
    edited.keys[kept] = edited.keys[i];
    edited.key_texts[kept++] = edited.key_texts[i];
  }
  edited.keys.resize(kept);
  edited.key_texts.resize(kept);
  for (const std::string_view key : removed) key_changed(Access::storage(map), entity, key);
  return success;
}

void scene::attach(Storage& storage, NodeId primitive, NodeId entity) {
  if (const NodeId old_parent = storage.nodes[primitive].parent; old_parent != no_node) {
    storage.unlink(primitive);
    storage.journal.push_back(old_parent);
  }
  storage.link(primitive, entity);
  PrimitiveRecord& attached = storage.primitives[storage.nodes[primitive].detail];
  attached.moved = true;
  attached.file_origin = storage.final_file_origin(entity);
  links_changed(storage, primitive);
}

Status Map::set_key(Entity entity, std::string_view key, std::string_view value) {
  for (Status check : {scene::check_editable(*this, entity), check_writable(*this, key), check_writable(*this, value)})
    if (!check) return check;
  key = base::trim_end(key);
  if (key.empty() || key == "{" || key == "}")
    return Error{.message = "the engine cannot read the key " + base::in_quotes(key), .path = path()};

  EntityRecord& edited = editable_record(*storage_, entity);
  bool present = false, changed = false;
  for (std::size_t i = 0; i < edited.keys.size(); ++i) {
    if (!base::same_ignoring_case(edited.keys[i].key, key)) continue;
    present = true;
    changed |= replace_value(*storage_, edited, i, value);
  }
  if (!present) {
    KeyValue pair;
    scene::KeyText text;
    write_value(*storage_, pair, text, '"' + std::string(key) + "\" ", value);
    pair.key = text.text.substr(1, key.size());
    const auto place = std::partition_point(edited.key_texts.begin(), edited.key_texts.end(),
                                            [](const scene::KeyText& other) { return !other.follows_primitive; });
    edited.keys.insert(edited.keys.begin() + (place - edited.key_texts.begin()), pair);
    edited.key_texts.insert(place, text);
    edited.key_bits |= scene::key_bit(key);
  }
  if (changed || !present) key_changed(*storage_, entity, key);
  return success;
}

Status Map::remove_key(Entity entity, std::string_view key) {
  std::vector<std::size_t> indices;
  for (std::size_t i = 0; i < entity.keys().size(); ++i)
    if (base::same_ignoring_case(entity.keys()[i].key, base::trim_end(key))) indices.push_back(i);
  return scene::remove_keys_at(*this, entity, indices);
}

Entity Map::create_entity() {
  const scene::NodeId id = storage_->add_entity({});
  storage_->numbering.invalidate();
  return *scene::node_with_id(*this, id).as<Entity>();
}

Status Map::insert(Entity detached, std::optional<Entity> before) {
  if (Status editable = scene::check_editable(*this, detached); !editable) return editable;
  if (detached.parent()) return Error{.message = "the entity is in the graph already", .path = path()};
  if (before && before->parent() != root())
    return Error{.message = "the entity to insert before is not in the graph", .path = path()};
  storage_->link(detached.id(), scene::root_id, before ? before->id() : scene::no_node);
  links_changed(*storage_, detached.id());
  return success;
}

Status Map::remove(Node node) {
  if (Status editable = scene::check_editable(*this, node); !editable) return editable;
  if (node == root()) return Error{.message = "the root cannot be removed", .path = path()};
  if (const std::optional<Node> parent = node.parent()) {
    storage_->unlink(node.id());
    if (*parent != root()) storage_->journal.push_back(parent->id());
  }
  storage_->nodes[node.id()].removed = true;
  links_changed(*storage_, node.id());
  return success;
}

}  // namespace d3map
