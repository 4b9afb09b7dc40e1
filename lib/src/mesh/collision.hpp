// What a level's entities block and sense, as further shapes of its mesh.
#pragma once

#include "mesh/hidden_faces.hpp"
#include "mesh/mesh_model.hpp"

namespace d3map::mesh {

/// Fills in each entity's `bodies`. `hidden` may be null. Returns the number of triangles added, and stops adding once
/// that is above `room`.
std::size_t add_collision(MeshModel& model, const assets::Game& game, const HiddenFaces* hidden, std::size_t room);

}  // namespace d3map::mesh
