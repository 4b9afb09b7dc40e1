#pragma once

#include <string>
#include <string_view>

#include "format/remarks.hpp"

namespace d3map::convert {

/// Map text without its `// entity N`, `// primitive N` and `// brush N` lines.
std::string without_numbering(std::string_view text);

/// The `// Game:` and `// Format:` lines by which TrenchBroom knows a map without a `Version`. Each ends in LF.
std::string editor_header(const Map& map);

/// These count what the source holds beyond the graph, and so is lost when the map is printed anew: comments that no
/// editor wrote, and keys within primitives. The first looks between primitives, the second within one.
void count_unprinted(const Map& map, format::Remarks& remarks);
void count_unprinted(Primitive primitive, format::Remarks& remarks);

}  // namespace d3map::convert
