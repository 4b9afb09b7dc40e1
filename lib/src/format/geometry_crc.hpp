#pragma once

#include <cstdint>

#include "d3map/map.hpp"

namespace d3map::format {

/// The checksum that the engine of the map's profile stores in `.cm` and `.aas` files: an XOR over the float bits
/// and the material names of all primitives.
std::uint32_t geometry_crc(const Map& map);

/// False if the map has three-point faces, whose bits depend on the engine's approximate square root.
bool is_geometry_crc_exact(const Map& map);

}  // namespace d3map::format
