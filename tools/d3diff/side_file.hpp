#pragma once

#include <string>
#include <string_view>

namespace d3map::tools {

/// A DarkRadiant side file in a few lines that git can compare: its layers, sets and groups, and how many nodes each
/// holds. The bytes as they are if they are no side file.
std::string side_file_outline(std::string_view bytes);

}  // namespace d3map::tools
