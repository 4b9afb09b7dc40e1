#include "base/text.hpp"

#include <cstdint>

#include "base/word_scan.hpp"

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
  std::uint64_t hash = text.size();
  const auto mix = [&](std::uint64_t bytes) {
    hash = (hash ^ (bytes | every_byte('a' - 'A'))) * 0x9E3779B97F4A7C15;
    hash ^= hash >> 32;
  };
  for (; text.size() >= 8; text.remove_prefix(8)) mix(load_word(text.data()));
  std::uint64_t rest = 0;
  for (const char c : text) rest = rest << 8 | static_cast<unsigned char>(c);
  mix(rest);
  return hash;
}

}  // namespace d3map::base
