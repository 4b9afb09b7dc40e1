// Paths as text. The other way needs no helper: on every system, a std::filesystem::path takes narrow text as UTF-8.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace d3map::base {

/// With forward slashes, and in UTF-8 on Windows, so that what we print and store is the same on every system.
/// Use it in place of the path's own string() and generic_string().
std::string path_text(const std::filesystem::path& path);

/// The same for two paths that differ only in what the system ignores: on Windows, case and the kind of slash.
std::string name_key(const std::filesystem::path& path);

/// Whether this system would refuse a path that comes from a pk4 or a map, or take part of it for a drive.
bool has_reserved_characters(std::string_view relative);

}  // namespace d3map::base
