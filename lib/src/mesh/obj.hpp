#pragma once

#include "mesh/textures.hpp"

namespace d3map::mesh {

/// Wavefront OBJ in the map's own units and axes, an object for each entity that has triangles. The material
/// library is named after `file_name`; there is none if that is empty.
Status write_obj(const MeshModel& model, Textures textures, const std::filesystem::path& file_name,
                 format::Output& output);

}  // namespace d3map::mesh
