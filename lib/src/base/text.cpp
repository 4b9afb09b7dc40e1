#include "base/text.hpp"

#include <cstdint>
#include <optional>

#include <algorithm>
#include "base/encoding.hpp"
#include "base/word_scan.hpp"

namespace d3map::base {
namespace {

/// By characters, so that a pattern matches whichever encoding the text has.
char32_t take_folded(std::string_view& text) {
  const char first = text.front();
  if ((first & 0x80) != 0) return take_character(text);
  text.remove_prefix(1);
  return static_cast<char32_t>(to_lower(first));
}

bool take_matching_pair(std::string_view& text, std::string_view& pattern) {
  const char32_t found = take_folded(text), wanted = take_folded(pattern);
  return wanted == '?' || wanted == found;
}

}  // namespace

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
  // A star takes all that comes before the plain letter which follows it.
  const auto from_first_possible = [](std::string_view rest, char next) {
    if (next == '*' || next == '?' || static_cast<unsigned char>(next) > 127) return rest;
    const auto is_next = [wanted = to_lower(next)](char c) { return to_lower(c) == wanted; };
    return rest.substr(static_cast<std::size_t>(std::ranges::find_if(rest, is_next) - rest.begin()));
  };
  // Only the latest star is ever retried, which bounds the work by the product of the two lengths.
  std::optional<std::string_view> after_star;
  std::string_view star_left;
  while (!text.empty()) {
    if (pattern.starts_with('*')) {
      pattern.remove_prefix(1);
      if (pattern.empty()) return true;
      after_star = pattern;
      text = star_left = from_first_possible(text, pattern.front());
    } else if (pattern.empty() || !take_matching_pair(text, pattern)) {
      if (!after_star) return false;
      take_folded(star_left);
      pattern = *after_star;
      text = star_left = from_first_possible(star_left, pattern.front());
    }
  }
  return pattern.find_first_not_of('*') == std::string_view::npos;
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
