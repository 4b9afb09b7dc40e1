#pragma once

#include <map>
#include <string>

namespace d3map::test {

/// Content by path.
using FileSet = std::map<std::string, std::string>;

/// Writes a compressed pk4, and the folders above it. Returns `path`.
std::string write_pk4(const std::string& path, const FileSet& files);

}  // namespace d3map::test
