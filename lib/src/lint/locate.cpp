#include "lint/locate.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include "base/vector_text.hpp"
#include "geometry/brush_shape.hpp"
#include "lint/primitives.hpp"
#include "scene/numbering.hpp"
#include "scene/placement.hpp"

namespace d3map::lint {
namespace {

/// FNV-1a. Baselines store it, so it must never change.
std::uint64_t stable_hash(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return hash;
}

/// A brush that encloses nothing still has its axial planes to tell where it is.
Box box_of_axial_planes(Brush brush) {
  Box box;
  for (const Face face : brush.faces()) {
    const Plane plane = face.plane();
    for (int axis = 0; axis < 3; ++axis) {
      if (std::abs(plane.normal[axis]) != 1) continue;
      box.min[axis] = std::min(box.min[axis], -plane.d * plane.normal[axis]);
      box.max[axis] = std::max(box.max[axis], -plane.d * plane.normal[axis]);
    }
  }
  return box;
}

class Locator {
 public:
  explicit Locator(const Map& map) : source_(scene::source(map)) {}

  void locate(Draft& finding) {
    const NodeFacts nowhere;
    const NodeFacts& facts = finding.node ? facts_of(*finding.node) : nowhere;
    if (finding.path.empty() && finding.line == 0) {
      const char* at = finding.at;
      if (finding.node && !source_.contains(at)) at = scene::node_record(*finding.node).extent.begin;
      finding.place_at(source_.error_at(at, {}));
    }
    // Editors and CI services need a line, even for a finding about the whole file.
    if (finding.line == 0) finding.line = finding.column = 1;
    if (finding.node) {
      const scene::NodeNumbers numbers = scene::numbers_of(*finding.node);
      finding.entity = numbers.entity;
      finding.primitive = numbers.primitive;
      finding.name = facts.name;
    }
    if (!finding.position) finding.position = facts.position;
    const std::string_view identity = finding.identified_by_cause ? std::string_view() : facts.identity;
    finding.fingerprint = stable_hash(fmt::format("{}\n{}\n{}", finding.rule, identity, finding.cause));
  }

 private:
  struct NodeFacts {
    std::string_view name;
    std::optional<Vec3> position;
    /// What the node is known by from one revision to the next: a name, or else a class and a place.
    std::string identity;
    Transform placement;
  };

  const NodeFacts& facts_of(Node node) {
    const Entity entity = *scene::entity_of(node);
    const auto [of_entity, entity_is_new] = facts_.try_emplace(entity.id());
    NodeFacts& owner = of_entity->second;
    if (entity_is_new) owner = entity_facts(entity);
    const auto [of_node, node_is_new] = facts_.try_emplace(node.id());
    if (node_is_new) of_node->second = primitive_facts(*node.as<Primitive>(), owner);
    return of_node->second;
  }

  NodeFacts entity_facts(Entity entity) {
    NodeFacts facts{.name = entity.name(), .placement = entity.placement()};
    if (!scene::is_worldspawn(entity)) {
      if (entity.find("origin")) {
        facts.position = scene::origin_of(entity);
      } else if (const std::optional<Node> first = entity.first_child()) {
        facts.position = primitive_facts(*first->as<Primitive>(), facts).position;
      }
    }
    facts.identity = facts.name;
    if (facts.name.empty())
      facts.identity = fmt::format("{} {}", entity.classname(), base::format_position(scene::origin_of(entity), 0));
    return facts;
  }

  NodeFacts primitive_facts(Primitive primitive, const NodeFacts& owner) {
    const Box box = local_bounds(primitive);
    if (box.empty()) return {owner.name, owner.position, owner.identity};
    return {
        owner.name, owner.placement(box.center()),
        fmt::format("{}\n{} {}", owner.identity, base::format_position(box.min, 1), base::format_position(box.max, 1))};
  }

  Box local_bounds(Primitive primitive) {
    if (const std::optional<Brush> brush = primitive.as<Brush>()) {
      const Box& bounds = shaper_.shape(*brush).bounds;
      return bounds.empty() ? box_of_axial_planes(*brush) : bounds;
    }
    Box box;
    for (const Vertex& vertex : points_of(primitive)) box.add(vertex.position);
    return box;
  }

  const base::SourceText& source_;
  geometry::BrushShaper shaper_;
  std::unordered_map<std::uint32_t, NodeFacts> facts_;
};

}  // namespace

void locate(std::span<Draft> findings, const LevelState& level) {
  Locator locator(level.map());
  for (Draft& finding : findings) locator.locate(finding);
}

}  // namespace d3map::lint
