// --pointfile: the trails of findings, as the .lin files that editors draw.
#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "d3lint/formats.hpp"

namespace d3map::tools {

class PointfileWriter {
 public:
  explicit PointfileWriter(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// The first leak is `<map>.lin`, as with dmap. Every name starts with the map's, by which DarkRadiant finds it.
  Status write(const Outcome& outcome);

 private:
  std::string unused_name(const std::string& wanted);

  std::filesystem::path folder_;
  /// In lower case, for file systems that ignore it.
  std::set<std::string> taken_;
};

}  // namespace d3map::tools
