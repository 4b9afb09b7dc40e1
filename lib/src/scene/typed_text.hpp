// From what a user types, which is UTF-8, to the bytes that stand for it in a map.
#pragma once

#include <string>
#include <string_view>

#include "d3map/map.hpp"

namespace d3map::scene {

/// In the map's own encoding; for a map of plain ASCII, in the one that its game reads. Fails for a character that
/// the encoding lacks. Unless the text is ASCII this looks through the whole map, so keep it out of loops over nodes.
Result<std::string> encoded_for(const Map& map, std::string_view typed);

/// Map::entity_named(), whichever encoding the map has.
std::optional<Entity> entity_typed(const Map& map, std::string_view name);

}  // namespace d3map::scene
