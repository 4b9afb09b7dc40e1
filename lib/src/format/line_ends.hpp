#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace d3map::format {

/// With `line_end` for each LF and each CR LF.
inline std::string with_line_ends(std::string_view text, std::string_view line_end) {
  std::string converted;
  converted.reserve(text.size() + text.size() / 8);
  for (std::size_t feed = text.find('\n'); feed != std::string_view::npos; feed = text.find('\n')) {
    const bool has_return = feed > 0 && text[feed - 1] == '\r';
    converted.append(text.substr(0, has_return ? feed - 1 : feed)).append(line_end);
    text.remove_prefix(feed + 1);
  }
  return std::move(converted.append(text));
}

}  // namespace d3map::format
