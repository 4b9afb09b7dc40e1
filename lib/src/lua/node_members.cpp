#include <stdexcept>

#include "base/encoding.hpp"
#include "base/numbers.hpp"
#include "base/vector_text.hpp"
#include "d3map/scene.hpp"
#include "game/link_graph.hpp"
#include "geometry/shapes.hpp"
#include "lua/api.hpp"
#include "query/facts.hpp"
#include "query/fields.hpp"
#include "scene/numbering.hpp"

namespace d3map::lua {
namespace {

/// One of the facts that queries have too.
Value fact(const Call& call) {
  const query::Field field(std::string(call.function.substr(call.function.find('.') + 1)));
  if (const Status usable = field.check(call.level); !usable) throw std::runtime_error(to_string(usable.error()));
  return field.of(call.level, call.node(0), query::KeySource::inherited);
}

std::optional<std::string_view> key_value(const Call& call) {
  const game::Spawn& spawn = call.level.spawn(call.entity(0));
  return base::find_in_any_encoding(call.text(1), [&](std::string_view key) { return spawn.find(key); });
}

Value own_value(const Call& call) {
  const Entity entity = call.entity(0);
  return base::find_in_any_encoding(call.text(1), [&](std::string_view key) { return entity.find(key); });
}

Value name(const Call& call) {
  const std::optional<Entity> entity = scene::entity_of(call.node(0));
  return entity && !entity->name().empty() ? Value(entity->name()) : Value();
}

Value classname(const Call& call) {
  const std::optional<Entity> entity = scene::entity_of(call.node(0));
  return entity ? Value(entity->classname()) : Value();
}

Value path(const Call& call) {
  const Path nodes = call.node(0).instance().value().path;
  Value::List list;
  for (std::size_t level = 0; level < nodes.size(); ++level) list.emplace_back(nodes[level]);
  return list;
}

Value faces(const Call& call) {
  Value::List list;
  const std::optional<Brush> brush = call.node(0).as<Brush>();
  if (!brush) return list;
  const Transform to_world = brush->entity().placement();
  const geometry::BrushShape& shape = call.level.shapes().shape(*brush);
  for (const Face& face : brush->faces()) {
    const geometry::Side& side = shape.sides[face.index()];
    Value::List vertices;
    for (const Vec3& vertex : shape.polygon(side)) vertices.emplace_back(to_world(vertex));
    list.emplace_back(Value::Record{
        {"material", face.material()}, {"normal", to_world(side.plane).normal}, {"vertices", std::move(vertices)}});
  }
  return list;
}

Value::List link_values(std::span<const game::Edge> links) {
  Value::List list;
  for (const game::Edge& link : links)
    list.emplace_back(Value::Record{{"from", link.from}, {"key", link.key.key}, {"name", link.name}, {"to", link.to}});
  return list;
}

}  // namespace

std::span<const Member> node_members() {
  using enum Member::Kind;
  static constexpr Member members[] = {
      {"node.kind", property, fact},
      {"node.line", property, fact},
      {"node.position", property, fact},
      {"node.index", property, [](const Call& call) -> Value { return call.node(0).index(); }},
      {"node.name", property, name},
      {"node.classname", property, classname},
      {"node.entity", property, [](const Call& call) -> Value { return scene::entity_of(call.node(0)); }},
      {"node.parent", property, [](const Call& call) -> Value { return call.node(0).parent(); }},
      {"node.next_sibling", property, [](const Call& call) -> Value { return call.node(0).next_sibling(); }},
      {"node.previous_sibling", property, [](const Call& call) -> Value { return call.node(0).previous_sibling(); }},
      {"node.children", function, [](const Call& call) -> Value { return query::list_of(call.node(0).children()); }},
      {"node.path", function, path},
      {"node.keys", function, fact},
      {"node.get", function, [](const Call& call) -> Value { return key_value(call); }},
      {"node.own", function, own_value},
      {"node.flag", function,
       [](const Call& call) -> Value { return base::leading_integer(key_value(call).value_or("")) != 0; }},
      {"node.number", function,
       [](const Call& call) { return key_value(call) ? Value(base::leading_number(*key_value(call))) : Value(); }},
      {"node.vector", function,
       [](const Call& call) { return key_value(call) ? Value(base::parse_vector(*key_value(call))) : Value(); }},
      {"node.inherits", function,
       [](const Call& call) -> Value { return call.level.spawn(call.entity(0)).inherits(call.text(1)); }},
      {"node.links", function,
       [](const Call& call) -> Value { return link_values(call.level.link_graph().from(call.entity(0))); }},
      {"node.backlinks", function,
       [](const Call& call) -> Value { return link_values(call.level.link_graph().to(call.entity(0).name())); }},
      {"node.bounds", function, [](const Call& call) { return box_value(call.level.scene().bounds(call.node(0))); }},
      {"node.faces", function, faces},
      {"node.materials", function, fact},
      {"node.layers", function, fact},
      {"node.areas", function, fact},
      {"node.locations", function, fact},
      {"node.reachable", function, fact},
      {"node.seen_from", function, fact},
      {"node.seen_distance", function, fact},
  };
  return members;
}

}  // namespace d3map::lua
