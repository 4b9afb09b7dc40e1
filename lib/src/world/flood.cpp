#include "world/flood.hpp"

#include <algorithm>

#include "assets/game.hpp"
#include "base/parallel.hpp"
#include "base/profile_facts.hpp"
#include "scene/placement.hpp"
#include "world/disjoint_sets.hpp"
#include "world/leak_finder.hpp"
#include "world/origin_ties.hpp"

namespace d3map::world {

namespace {

/// Whether dmap floods from an entity's origin.
enum class Floods {
  no,
  /// A light whose material is unknown, and so may be fog.
  perhaps,
  yes,
};

Floods floods(Entity entity, const assets::Game& game) {
  if (!entity.previous_sibling() || !entity.find("origin") || entity.find("noFlood")) return Floods::no;
  if (!facts::floods_from_merged_groups(game.profile()) && scene::is_merged_into_world(entity)) return Floods::no;
  if (entity.classname() != "light") return Floods::yes;
  if (!entity.value("light_start").empty()) return Floods::no;
  const std::string_view texture = entity.value("texture");
  if (texture.empty()) return Floods::yes;
  const assets::Material& material = game.material(texture);
  if (material.light == assets::LightKind::fog) return Floods::no;
  return material.source == assets::MaterialSource::unknown ? Floods::perhaps : Floods::yes;
}

/// The entities that flood unless they are in solid, in file order.
std::vector<std::pair<Occupant, Floods>> find_occupants(const Interior& interior) {
  std::vector<std::pair<Occupant, Floods>> occupants;
  for (const Entity entity : interior.shapes.map().entities()) {
    const Floods certainty = floods(entity, interior.game);
    if (certainty == Floods::no) continue;
    const Vec3 origin = scene::origin_of(entity);
    occupants.push_back({{entity, origin, interior.tree.leaf_at(origin)}, certainty});
  }
  return occupants;
}

}  // namespace

void flood(Interior& interior) {
  std::vector<Tree::Node>& nodes = interior.tree.nodes;
  DisjointSets rooms(nodes.size());
  std::vector<std::pair<Occupant, Floods>> occupants;
  base::parallel_for(2, [&](std::size_t task) {
    if (task == 0) {
      for (const Opening& opening : interior.openings) rooms.join(opening.front, opening.back);
    } else {
      occupants = find_occupants(interior);
    }
  });

  std::vector<bool> occupied(nodes.size());  // by room
  std::vector<Occupant> escaping, perhaps_escaping;
  for (const auto& [occupant, certainty] : occupants) {
    if (nodes[occupant.leaf].label == solid_label) continue;
    // A tree of one leaf has no way out.
    if (const NodeIndex room = rooms.find(occupant.leaf); room != beyond || nodes.size() == 1) {
      occupied[room] = true;
    } else {
      (certainty == Floods::yes ? escaping : perhaps_escaping).push_back(occupant);
    }
  }
  const bool any_occupied = std::find(occupied.begin(), occupied.end(), true) != occupied.end();
  interior.verdict = !escaping.empty() ? Verdict::leaks : any_occupied ? Verdict::sealed : Verdict::no_entity_inside;

  LeakReport report = find_leaks(interior.tree, interior.openings, escaping.empty() ? perhaps_escaping : escaping);
  interior.leaks = std::move(report.leaks);
  if (interior.verdict == Verdict::sealed) report.inside.clear();
  for (const NodeIndex leaf : report.inside) nodes[leaf].label = 0;

  const auto is_void = [&](NodeIndex leaf) {
    return nodes[leaf].label == outside_label && nodes.size() > 1 && rooms.find(leaf) == beyond;
  };
  for (const auto& [occupant, certainty] : occupants) {
    if (certainty != Floods::yes || (nodes[occupant.leaf].label != solid_label && !is_void(occupant.leaf))) continue;
    if (const std::optional<OriginTie> tie = origin_tie(occupant.entity, occupant.origin, interior.tree, is_void))
      interior.origin_ties.push_back(*tie);
  }

  const bool nothing_inside = !any_occupied && report.inside.empty();
  for (NodeIndex index = 0; index < nodes.size(); ++index) {
    Tree::Node& node = nodes[index];
    if (node.is_leaf() && node.label != solid_label && (nothing_inside || occupied[rooms.find(index)])) node.label = 0;
  }
  interior.tree.summarize();
}

}  // namespace d3map::world
