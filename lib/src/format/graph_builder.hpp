#pragma once

#include <span>

#include "format/reader.hpp"
#include "format/section_parser.hpp"

namespace d3map::format {

/// Turns consecutive sections into the nodes, errors and quirks of a reading. `body` is where the first entity's
/// leading comments start. Takes the sections' parts.
void build_graph(const char* body, std::span<Section> sections, Reading& reading);

}  // namespace d3map::format
