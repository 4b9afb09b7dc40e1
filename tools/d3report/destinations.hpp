// Where the reports on several maps are written.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "d3map/level.hpp"

namespace d3map::tools {

struct Destinations {
  std::filesystem::path index;
  /// One for each input, from the index's folder. No two are the same, even where case is ignored.
  std::vector<std::filesystem::path> reports;
};

/// `output` is a folder, or an index page such as "out.html", whose reports then go into the folder "out".
Destinations destinations_for(const std::vector<MapSource>& inputs, const std::filesystem::path& output,
                              const std::string& extension);

}  // namespace d3map::tools
