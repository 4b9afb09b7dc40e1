#pragma once

#include <string_view>

namespace d3map::config {

/// Whether the pattern names the relative path, or a folder that it is in. A pattern without a slash may do so at any
/// depth. `*` also crosses slashes, and case and the kind of slash do not matter.
bool matches_path(std::string_view path, std::string_view pattern);

/// Whether it is where DarkRadiant, TrenchBroom or DoomEdit keep their automatic copies of a map.
bool is_autosave(std::string_view path);

}  // namespace d3map::config
