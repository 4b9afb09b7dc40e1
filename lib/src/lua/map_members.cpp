#include <algorithm>
#include <array>

#include "assets/game.hpp"
#include "base/text.hpp"
#include "d3map/scene.hpp"
#include "lua/api.hpp"
#include "query/facts.hpp"
#include "scene/numbering.hpp"
#include "scene/typed_text.hpp"
#include "sight/sight.hpp"
#include "world/doors.hpp"

namespace d3map::lua {
namespace {

/// Matching takes the product of the two lengths, and the host's time is not limited.
constexpr std::size_t longest_pattern = 256;

Value entities(const Call& call) {
  const std::string pattern = call[0].is_nil() ? "*" : call.text(0);
  if (pattern.size() > longest_pattern) call.refuse(0, "shorter");
  Value::List list;
  for (const game::Spawn& spawn : call.level.spawns())
    if (base::matches_glob(spawn.classname, pattern)) list.emplace_back(spawn.entity);
  return list;
}

template <typename Shape>
Value touching(const Call& call, const Shape& shape) {
  std::vector<Node> nodes;
  call.level.scene().visit(shape, [&](const Viewable& viewable) { nodes.push_back(viewable.node()); });
  std::ranges::sort(nodes, {}, &Node::id);
  return query::list_of(nodes);
}

Value in_box(const Call& call) {
  return touching(call, Box{glm::min(call.vector(0), call.vector(1)), glm::max(call.vector(0), call.vector(1))});
}

Value ray(const Call& call) {
  constexpr std::array<std::string_view, 2> options{"ignore", "solid"};
  const Value &ignored = call.option(2, "ignore", options), &solid = call.option(2, "solid", options);
  const auto* const skipped = ignored.get<Value::NodeRef>();
  if (!ignored.is_nil() && skipped == nullptr) call.refuse(2, "a table whose `ignore` is a node");
  const bool solid_only = solid.get<bool>() != nullptr && *solid.get<bool>();
  const auto counts = [&](const Hit& hit) {
    if (skipped != nullptr && (hit.node.id() == skipped->id || hit.node.parent()->id() == skipped->id)) return false;
    return !solid_only || call.level.game().material(hit.material).contents.has(assets::Content::solid);
  };
  const Vec3 from = call.vector(0), way = call.vector(1) - from;
  const std::optional<Hit> hit = call.level.scene().cast({from, way, glm::length(way)}, counts);
  if (!hit) return {};
  return Value::Record{{"node", hit->node},
                       {"point", hit->point},
                       {"normal", hit->normal},
                       {"distance", hit->distance},
                       {"material", hit->material}};
}

const world::World& world_of(const Call& call) { return call.level.shared<query::Areas>().world(); }

Value area_at(const Call& call) {
  const std::optional<world::AreaId> area = world_of(call).area_at(call.vector(0));
  return area ? Value(std::size_t{*area}) : Value();
}

const sight::Sight& sight_of(const Call& call) {
  const auto& seen = call.level.shared<query::Seen>();
  if (const Status known = seen.status(); !known) throw std::runtime_error(to_string(known.error()));
  return seen.sight();
}

Value reachable(const Call& call) { return sight_of(call).can_touch({call.vector(0), call.vector(0)}); }

Value seen(const Call& call) {
  const Vec3 normal = call[1].is_nil() ? Vec3(0) : call.vector(1);
  const std::optional<sight::Sighting> sighting =
      sight_of(call).look_at({.point = call.vector(0), .normal = normal == Vec3(0) ? normal : glm::normalize(normal)});
  if (!sighting) return {};
  return Value::Record{{"eye", sighting->eye}, {"distance", sighting->distance}};
}

Value areas(const Call& call) {
  Value::List list;
  for (const std::string_view location : call.level.shared<query::Areas>().locations())
    list.emplace_back(Value::Record{{"id", list.size()}, {"location", location.empty() ? Value() : Value(location)}});
  return list;
}

Value portals(const Call& call) {
  const std::vector<std::optional<Entity>> doors = world::portal_doors(world_of(call), call.level.scene());
  Value::List list;
  for (const world::Portal& portal : world_of(call).portals()) {
    Box bounds;
    for (const Vec3& vertex : portal.polygon) bounds.add(vertex);
    list.emplace_back(Value::Record{{"brush", portal.brush},
                                    {"areas", Value::List{std::size_t{portal.front}, std::size_t{portal.back}}},
                                    {"bounds", box_value(bounds)},
                                    {"door", doors[list.size()]}});
  }
  return list;
}

Value entity_class(const Call& call) {
  const assets::EntityClass* const def = call.level.game().entity_class(call.text(0));
  if (def == nullptr) return {};
  Value::Record keys;
  for (const auto& [key, value] : def->keys()) keys.push_back({std::string(key), value});
  return Value::Record{{"name", def->name()}, {"complete", def->complete()}, {"keys", std::move(keys)}};
}

Value material(const Call& call) {
  const assets::Material& found = call.level.game().material(call.text(0));
  const bool known = found.source != assets::MaterialSource::unknown && found.source != assets::MaterialSource::missing;
  return Value::Record{{"name", found.name},
                       {"known", known},
                       {"solid", found.contents.has(assets::Content::solid)},
                       {"visportal", found.contents.has(assets::Content::area_portal)},
                       {"seals", found.seals()},
                       {"drawn", found.drawn}};
}

Value model(const Call& call) {
  const assets::Model* const found = call.level.game().model(call.text(0));
  if (found == nullptr) return {};
  Value::List materials;
  for (const assets::Surface& surface : found->surfaces) materials.emplace_back(surface.material);
  return Value::Record{{"bounds", box_value(found->bounds)},
                       {"triangles", found->triangle_count()},
                       {"materials", std::move(materials)}};
}

}  // namespace

std::span<const Member> map_members() {
  using enum Member::Kind;
  static constexpr Member members[] = {
      {"map.path", property, [](const Call& call) -> Value { return call.level.map().path(); }},
      {"map.profile", property, [](const Call& call) -> Value { return to_string(call.level.profile()); }},
      {"map.root", property, [](const Call& call) -> Value { return call.level.map().root(); }},
      {"map.is_fragment", property, [](const Call& call) -> Value { return call.level.is_fragment(); }},
      {"map.sealed", property, [](const Call& call) -> Value { return world_of(call).sealed(); }},
      {"map.entities", function, entities},
      {"map.selection", function, [](const Call& call) -> Value { return query::list_of(call.selection); }},
      {"map.named", function,
       [](const Call& call) -> Value { return scene::entity_typed(call.level.map(), call.text(0)); }},
      {"map.in_box", function, in_box},
      {"map.near", function, [](const Call& call) { return touching(call, Sphere{call.vector(0), call.number(1)}); }},
      {"map.ray", function, ray},
      {"map.area_at", function, area_at},
      {"map.reachable", function, reachable},
      {"map.seen", function, seen},
      {"map.areas", function, areas},
      {"map.portals", function, portals},
      {"game.whole", property, [](const Call& call) -> Value { return call.level.game().is_whole(); }},
      {"game.class", function, entity_class},
      {"game.material", function, material},
      {"game.model", function, model},
      {"game.has_file", function,
       [](const Call& call) -> Value { return call.level.game().file(call.text(0)) != nullptr; }},
  };
  return members;
}

}  // namespace d3map::lua
