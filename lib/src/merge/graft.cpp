#include "merge/graft.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "scene/edit.hpp"

namespace d3map::merge {
namespace {

scene::EntityRecord& record_to_edit(Map& map, Entity entity) {
  return scene::Access::storage(map).entities[scene::node_record(entity).detail];
}

scene::PrimitiveRecord& record_to_edit(Map& map, Primitive primitive) {
  return scene::Access::storage(map).primitives[scene::node_record(primitive).detail];
}

/// The one that counts.
std::optional<std::size_t> index_of_key(Entity entity, std::string_view key) {
  for (std::size_t i = entity.keys().size(); i-- > 0;)
    if (base::same_ignoring_case(entity.keys()[i].key, key)) return i;
  return std::nullopt;
}

}  // namespace

Entity graft_entity(Map& map, Entity foreign) {
  const Entity entity = map.create_entity();
  scene::Access::storage(map).nodes[entity.id()].extent = scene::node_record(foreign).extent;
  scene::EntityRecord& record = record_to_edit(map, entity);
  record = scene::record(foreign);
  // These mark their place by a pointer that means nothing among other primitives.
  for (scene::KeyText& text : record.key_texts) text.follows_primitive = false;
  static_cast<void>(map.insert(entity));
  return entity;
}

Status graft_key(Map& map, Entity entity, Entity foreign, std::size_t index) {
  const KeyValue& pair = foreign.keys()[index];
  const bool is_new = !entity.find(pair.key);
  // The value may be one that set_key() refuses to spell, but its text is at hand.
  const bool is_plain = pair.value.find_first_of("\"\r\n") == std::string_view::npos;
  if (Status set = map.set_key(entity, pair.key, is_plain ? pair.value : "?"); !set) return set;

  scene::EntityRecord& record = record_to_edit(map, entity);
  const std::size_t own = *index_of_key(entity, pair.key);
  const scene::KeyText& text = scene::record(foreign).key_texts[index];
  record.keys[own] = pair;
  record.key_texts[own].text = text.text;
  record.key_texts[own].value_begin = text.value_begin;
  if (!is_new) return success;

  const std::optional<std::size_t> after =
      index == 0 ? std::nullopt : index_of_key(entity, foreign.keys()[index - 1].key);
  if (!after || *after >= own) return success;
  const auto move_up = [&](auto& list) {
    const auto moved = list.begin() + static_cast<std::ptrdiff_t>(own);
    std::rotate(list.begin() + static_cast<std::ptrdiff_t>(*after) + 1, moved, moved + 1);
  };
  move_up(record.keys);
  move_up(record.key_texts);
  return success;
}

Primitive graft_primitive(Map& map, Entity entity, Primitive foreign) {
  scene::Storage& storage = scene::Access::storage(map);
  const scene::NodeId id = storage.add_primitive(scene::record(foreign), scene::node_record(foreign).extent);
  scene::attach(storage, id, entity.id());
  return *scene::node_with_id(map, id).as<Primitive>();
}

void graft_text(Map& map, Primitive primitive, Primitive foreign) {
  scene::PrimitiveRecord& record = record_to_edit(map, primitive);
  scene::PrimitiveRecord copy = scene::record(foreign);
  copy.moved = record.moved;
  copy.file_origin = record.file_origin;
  record = copy;
  scene::Access::storage(map).journal.push_back(primitive.id());
}

void set_file_origin(Map& map, Primitive primitive, const Vec3& origin) {
  record_to_edit(map, primitive).file_origin = origin;
}

void move_to_end(Map& map, Node node) {
  scene::Storage& storage = scene::Access::storage(map);
  const scene::NodeId parent = node.parent()->id();
  storage.unlink(node.id());
  storage.link(node.id(), parent);
  storage.numbering.invalidate();
  storage.names.invalidate();
  storage.journal.push_back(node.id());
}

}  // namespace d3map::merge
