#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace d3map::exporting {

struct OutputPart {
  /// From the folder of the main file.
  std::filesystem::path path;
  std::vector<std::string> pieces;
};

/// The bytes of a converted map, and of the files that go with it.
struct Output {
  std::vector<std::string> pieces;
  /// They must change together with the main file: a side file, a buffer, a material library.
  std::vector<OutputPart> companions;
  std::vector<OutputPart> images;
};

}  // namespace d3map::exporting
