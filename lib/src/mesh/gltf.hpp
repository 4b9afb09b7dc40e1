#pragma once

#include "mesh/textures.hpp"

namespace d3map::mesh {

enum class GltfContainer { json, binary };

/// glTF 2.0, in metres with Y up: the map's (x, y, z) is (x, z, -y). The binary form holds everything. The JSON form
/// has its buffer and images in files named after `file_name`, or within it if that is empty.
Status write_gltf(MeshModel model, const assets::Game& game, Textures textures, GltfContainer container,
                  const std::filesystem::path& file_name, format::Output& output);

}  // namespace d3map::mesh
