#pragma once

#include <map>
#include <string>

namespace d3map::test {

/// Content by path.
using FileSet = std::map<std::string, std::string>;

/// Writes a pk4, and the folders above it. Files of under 16 bytes are not compressed. Returns `path`.
std::string write_pk4(const std::string& path, const FileSet& files);

}  // namespace d3map::test
