#pragma once

#include <span>

#include "world/filling.hpp"
#include "world/interior.hpp"

namespace d3map::world {

/// Divides the open leaves of a sealed map into areas, and finds what becomes of each visportal.
void find_areas(Interior& interior, std::span<const VisportalPiece> pieces);

}  // namespace d3map::world
