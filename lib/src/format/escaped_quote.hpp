// The engine knows no `\"`. It ends the string there, and takes the rest of the line for more keys and values.
#pragma once

#include <string_view>

namespace d3map::format {

/// Whether the engine gets to the next line with the entity still open. `tail` runs from the first `\"` of a key or
/// value through its closing quote, and lies in a map's source.
bool survives_escaped_quote(std::string_view tail, bool skips_high_bytes);

}  // namespace d3map::format
