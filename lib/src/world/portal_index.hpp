#pragma once

#include <vector>

#include "world/box_index.hpp"
#include "world/world.hpp"

namespace d3map::world {

/// The game matches entities to portals by the portals' bounding boxes.
inline BoxIndex index_portals(const World& world) {
  std::vector<Box> boxes;
  for (const Portal& portal : world.portals()) boxes.push_back(geometry::bounds_of(portal.polygon));
  return BoxIndex(boxes);
}

}  // namespace d3map::world
