#pragma once

#include <string>
#include <string_view>

#include "format/reader.hpp"

namespace d3map::test {

/// One of each kind of primitive, in a Version 2 map as DarkRadiant lays it out.
extern const std::string every_syntax;

format::Reading reading_of(std::string_view text, std::size_t section_bytes = std::size_t{1} << 20);
/// Everything that the graph holds, so that two maps can be compared.
std::string describe(const Map& map);
std::string replaced(std::string text, std::string_view from, std::string_view to);

}  // namespace d3map::test
