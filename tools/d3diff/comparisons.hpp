// From the arguments to the pairs of maps that are compared.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "d3map/level.hpp"

namespace d3map::tools {

/// A side without an input is an empty map: the file has been added or deleted.
struct Comparison {
  std::string title;
  std::string path;
  std::optional<MapSource> before;
  std::optional<MapSource> after;
};

/// Two maps, or two folders or pk4s, whose maps are paired by their paths within.
Result<std::vector<Comparison>> comparisons_between(const std::string& before, const std::string& after);

/// From what git passes to a diff driver. None for a file with a merge conflict.
Result<std::vector<Comparison>> comparisons_for_git(const std::vector<std::string>& arguments);

}  // namespace d3map::tools
