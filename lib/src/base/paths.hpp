// Paths as text. The other way needs no helper: on every system, a std::filesystem::path takes narrow text as UTF-8.
#pragma once

#include <filesystem>
#include <string>

namespace d3map::base {

/// With forward slashes, and in UTF-8 on Windows, so that what we print and store is the same on every system.
/// Use it in place of the path's own string() and generic_string().
std::string path_text(const std::filesystem::path& path);

}  // namespace d3map::base
