#pragma once

#include <string>
#include <string_view>

#include "d3map/map.hpp"

namespace d3map::format {

/// The map's text with its edits, before it is encoded: UTF-8 for a UTF-16 file.
std::string map_text(const Map& map);
/// The same with the comments `// entity N` and `// primitive N` counted anew, as an editor would save them. A map
/// whose first entity has no such comment gets none.
std::string renumbered_map_text(const Map& map);
/// map_text() in the notation of the file that the map was read from.
std::string file_text(const Map& map);

/// If only blanks and comments follow `at` on its line, the start of the next line; else `at`.
const char* rest_of_line(const char* at);

}  // namespace d3map::format
