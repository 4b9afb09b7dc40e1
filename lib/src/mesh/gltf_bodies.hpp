// An entity's collision as glTF nodes, named and marked for Godot's importer.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "mesh/gltf_node.hpp"

namespace d3map::mesh {

class GltfBodies {
 public:
  /// Appends the nodes of the entity's bodies, and gives the numbers of those that are to be its children.
  std::vector<std::size_t> add(const PlacedEntity& placed, std::vector<JsonObject>& nodes);
  /// The elements of OMI_physics_shape's list.
  const std::vector<std::string>& shapes() const { return shapes_; }

 private:
  std::size_t convex_shape(std::size_t mesh);

  std::vector<std::string> shapes_;
  std::map<std::size_t, std::size_t> by_mesh_;
};

/// The name with an ending, if Godot would otherwise take it for an order, as it takes `cart_wheel_1` for a wheel.
std::string without_import_hint(std::string name);

}  // namespace d3map::mesh
