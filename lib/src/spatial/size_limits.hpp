// A short text can stand for a great deal of geometry. These tell so before any of it is built.
#pragma once

#include "d3map/map.hpp"

namespace d3map::spatial {

/// For work on bounds. Fails if the map would pass the limit on a file's size, were each entity written out again for
/// every other that shows its primitives. Reads no numbers.
Status check_copies(const Map& map);

/// For work on triangles. Also fails if the patches, and those copies of them, would have too many vertices.
Status check_surfaces(const Map& map);

}  // namespace d3map::spatial
