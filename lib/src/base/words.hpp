#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

namespace d3map::base {

/// The parts of the text between blanks and commas, without empty ones.
inline std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (std::size_t begin = 0; begin < text.size();) {
    const std::size_t end = std::min(text.find_first_of(", \t", begin), text.size());
    if (end > begin) words.push_back(text.substr(begin, end - begin));
    begin = end + 1;
  }
  return words;
}

}  // namespace d3map::base
