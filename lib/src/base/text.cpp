#include "base/text.hpp"

#include <cstdint>

namespace d3map::base {

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_lower(c);
  return lower;
}

std::string canonical_name(std::string_view name) {
  std::string canonical(name.substr(0, name.rfind('.')));
  for (char& c : canonical) c = c == '\\' ? '/' : to_lower(c);
  return canonical;
}

bool matches_glob(std::string_view text, std::string_view pattern) {
  // Only the latest star is ever retried, which bounds the work by the product of the two lengths.
  std::size_t at = 0, next = 0, after_star = std::string_view::npos, star_matched_to = 0;
  while (at < text.size()) {
    if (next < pattern.size() && pattern[next] == '*') {
      after_star = ++next;
      star_matched_to = at;
    } else if (next < pattern.size() && (pattern[next] == '?' || to_lower(pattern[next]) == to_lower(text[at]))) {
      ++at;
      ++next;
    } else if (after_star != std::string_view::npos) {
      next = after_star;
      at = ++star_matched_to;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', next) == std::string_view::npos;
}

std::size_t HashIgnoringCase::operator()(std::string_view text) const {
  std::uint64_t hash = 0xcbf29ce484222325;  // FNV-1a
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(to_lower(c))) * 0x100000001b3;
  return hash;
}

}  // namespace d3map::base
