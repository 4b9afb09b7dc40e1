#include "mesh/gltf_bodies.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace d3map::mesh {
namespace {

JsonObject named_node(const std::string& name) { return JsonObject().add("name", json_string(name)); }

std::string trigger_extension(const JsonObject& trigger) {
  return JsonObject().add("OMI_physics_body", JsonObject().add("trigger", trigger.text()).text()).text();
}

}  // namespace

std::vector<std::size_t> GltfBodies::add(const PlacedEntity& placed, std::vector<JsonObject>& nodes) {
  const auto append = [&](const JsonObject& node) {
    nodes.push_back(node);
    return nodes.size() - 1;
  };
  const std::string label = label_of(placed.entity);
  std::vector<std::size_t> children;
  std::map<BodyKind, std::vector<std::size_t>> volumes;
  for (const Body& body : placed.bodies) {
    const std::string name = fmt::format("{}_{}", label, name_of(body.kind));
    if (body.kind < BodyKind::trigger) {
      // Godot has one kind of collision by name, and what stops only others must not stop the player.
      const bool stops_player = body.kind <= BodyKind::player_clip;
      children.push_back(append(named_node(name + (stops_player ? "-colonly" : "-noimp")).add("mesh", body.shape)));
      continue;
    }
    // No name makes an area. Godot drops the mesh, which is for importers without the extension.
    std::vector<std::size_t>& parts = volumes[body.kind];
    const std::string part = fmt::format("{}_{}", name, parts.size());
    const std::size_t mesh = append(named_node(part + "-noimp").add("mesh", body.shape));
    parts.push_back(
        append(named_node(part)
                   .add("children", json_indices({mesh}))
                   .add("extensions", trigger_extension(JsonObject().add("shape", convex_shape(body.shape))))));
  }
  for (const auto& [kind, parts] : volumes)
    children.push_back(
        append(named_node(fmt::format("{}_{}", label, name_of(kind)))
                   .add("children", json_indices(parts))
                   .add("extensions", trigger_extension(JsonObject().add("nodes", json_indices(parts))))));
  return children;
}

std::size_t GltfBodies::convex_shape(std::size_t mesh) {
  const auto [place, is_new] = by_mesh_.try_emplace(mesh, shapes_.size());
  if (is_new)
    shapes_.push_back(
        JsonObject().add("type", json_string("convex")).add("convex", JsonObject().add("mesh", mesh).text()).text());
  return place->second;
}

std::string without_import_hint(std::string name) {
  // Godot overlooks digits and underscores at the end.
  const std::string stem = base::to_lower(name.substr(0, name.find_last_not_of("0123456789_. ") + 1));
  for (const std::string_view hint :
       {"col", "convcol", "colonly", "convcolonly", "occ", "occonly", "navmesh", "rigid", "vehicle", "wheel", "noimp"})
    if (stem.ends_with(fmt::format("_{}", hint)) || stem.ends_with(fmt::format("-{}", hint))) return name + "-node";
  return name;
}

}  // namespace d3map::mesh
