// A checkout without Git LFS leaves a short text in place of each large file.
#pragma once

#include <string>
#include <string_view>

#include "d3map/result.hpp"

namespace d3map::base {

inline bool is_lfs_pointer(std::string_view content) { return content.starts_with("version https://git-lfs"); }

inline Error lfs_error(const std::string& wanted, const std::string& path = {}) {
  return {
      .message = "this is a Git LFS pointer, not the " + wanted + ": run git lfs pull, or check out with LFS enabled",
      .path = path};
}

}  // namespace d3map::base
