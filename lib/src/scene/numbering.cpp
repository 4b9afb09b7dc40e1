#include "scene/numbering.hpp"

#include <fmt/format.h>

#include "base/escape.hpp"

namespace d3map::scene {

const Numbering& numbering(const Storage& storage) {
  return storage.numbering.get([&] {
    Numbering table;
    table.index.resize(storage.nodes.size());
    for (const NodeRecord& node : storage.nodes) {
      table.children_begin.push_back(static_cast<std::uint32_t>(table.children.size()));
      std::uint32_t index = 0;
      for (NodeId child = node.first_child; child != no_node; child = storage.nodes[child].next) {
        table.index[child] = index++;
        table.children.push_back(child);
      }
    }
    return table;
  });
}

std::optional<Entity> entity_of(Node node) {
  if (const std::optional<Entity> entity = node.as<Entity>()) return entity;
  const std::optional<Node> parent = node.parent();
  return parent ? parent->as<Entity>() : std::nullopt;
}

NodeNumbers numbers_of(Node node) {
  const std::optional<Entity> entity = entity_of(node);
  if (!entity) return {};
  return {entity->index(), *entity == node ? std::nullopt : std::optional(node.index())};
}

std::vector<Primitive> all_primitives(const Map& map) {
  std::vector<Primitive> primitives;
  primitives.reserve(Access::storage(map).primitives.size());
  for (const Entity entity : map.entities())
    for (const Primitive primitive : entity.primitives()) primitives.push_back(primitive);
  return primitives;
}

std::string describe(Node node) {
  const std::optional<Entity> entity = entity_of(node);
  if (!entity) return "the map";
  std::string text = fmt::format("entity {}", entity->index());
  if (!entity->name().empty()) text += ' ' + base::in_quotes(entity->name());
  return node == *entity ? text : fmt::format("primitive {} of {}", node.index(), text);
}

}  // namespace d3map::scene
