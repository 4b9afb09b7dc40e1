// What keeps hostile geometry from taking unbounded time or memory. Real maps stay far below all of them.
#pragma once

#include <cstddef>

namespace d3map::world {

/// A Budget runs out beyond this many steps (such as a polygon or a brush tested against a plane)...
inline constexpr std::size_t base_steps = 200'000'000;
/// ...or this many things kept (such as pieces of faces, or openings). Each node of the map adds its share to both.
inline constexpr std::size_t base_items = 2'000'000;
inline constexpr std::size_t steps_per_node = 10'000;
inline constexpr std::size_t items_per_node = 100;

/// dmap's grid of 1024 units is made coarser if it would cut the faces into more pieces than this.
inline constexpr double max_grid_pieces = 500'000;

/// The search for the narrowest place of a leak stops after this many rounds, and names a wider place.
inline constexpr std::size_t max_flow_rounds = 300;
/// More holes than this are not listed, and entities in the void beyond it get no path.
inline constexpr std::size_t max_leak_paths = 20;

/// Dropped visportals beyond this many get no way around, as in The Dark Mod's dmap.
inline constexpr std::size_t max_ways_around = 100;
/// Of the portals, faces or brushes that touch one thing, only so many are looked at.
inline constexpr std::size_t max_neighbours = 256;

/// Once the faces of a plane have overlapped max_neighbours squared times, each is compared with only so many.
inline constexpr std::size_t overlaps_per_face = 8;
/// A view that tests more portals and boxes than this is culled by the frustum alone.
inline constexpr std::size_t max_view_steps = 5'000'000;

}  // namespace d3map::world
