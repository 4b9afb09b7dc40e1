#pragma once

#include <cstdint>

#include "d3map/map.hpp"

namespace d3map::format {

/// The checksum that the engine of the map's profile stores in `.cm` and `.aas` files: an XOR over the float bits
/// and the material names of all primitives.
std::uint32_t geometry_crc(const Map& map);

/// The terms of that XOR, for a caller that goes over the map anyway. Only Quake 4 has one for an entity.
std::uint32_t primitive_crc(Primitive primitive);
std::uint32_t entity_crc(Entity entity);
/// The same as primitive_crc(), from numbers that have been read already.
std::uint32_t brush_crc(Brush brush, std::span<const Plane> planes);
std::uint32_t patch_crc(Patch patch, std::span<const Vertex> written_points);

/// False if the map has three-point faces, whose bits depend on the engine's approximate square root.
bool is_geometry_crc_exact(const Map& map);

}  // namespace d3map::format
