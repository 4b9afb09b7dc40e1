#pragma once

#include <vector>

#include "d3map/camera.hpp"

namespace d3map::report {

/// The points where three of its planes meet. Some may be repeated.
std::vector<Vec3> frustum_corners(const Frustum& frustum);

}  // namespace d3map::report
