#pragma once

#include <string>
#include <string_view>

#include "export/remarks.hpp"

namespace d3map::exporting {

/// Map text without its `// entity N`, `// primitive N` and `// brush N` lines.
std::string without_numbering(std::string_view text);

/// Counts what the source holds beyond the graph, and so is lost when the map is printed anew: comments that no
/// editor wrote, and keys within primitives.
void count_unprinted(const Map& map, Remarks& remarks);

}  // namespace d3map::exporting
