#pragma once

#include <vector>

#include "d3map/map.hpp"

namespace d3map::geometry {

/// The three-point faces whose points lie on a line, in file order. Bounds and meshes leave them out.
std::vector<Face> planeless_faces(const Map& map);

}  // namespace d3map::geometry
