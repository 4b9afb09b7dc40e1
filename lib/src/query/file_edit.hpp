#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

namespace d3map::query {

/// A file as it is saved, and as it is to be.
struct FileEdit {
  std::filesystem::path path;
  std::string before;
  std::string after;
  std::size_t places = 0;
};

}  // namespace d3map::query
