// Materials and their textures as glTF.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "mesh/gltf_node.hpp"
#include "mesh/textures.hpp"

namespace d3map::mesh {

/// Each is the JSON of an element of glTF's list of that name. A texture's `source` counts in Textures::images.
struct GltfMaterials {
  std::vector<std::string> materials;
  std::vector<std::string> textures;
  std::vector<std::string> samplers;
  std::set<std::string_view> extensions;
};

GltfMaterials gltf_materials(const MeshModel& model, const Textures& textures);

}  // namespace d3map::mesh
