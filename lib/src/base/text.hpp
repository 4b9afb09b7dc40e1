// Small string helpers. "Case" always means ASCII case, as in the engine.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace d3map::base {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + ('a' - 'A')) : c; }
constexpr bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }
constexpr bool is_word_character(char c) { return is_letter(c) || is_digit(c) || c == '_'; }
constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }
/// The engine's whitespace: any control character but NUL, or a space.
constexpr bool is_blank(char c) { return c > 0 && c <= ' '; }

constexpr bool same_ignoring_case(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  for (std::size_t i = 0; i < a.size(); ++i)
    if (to_lower(a[i]) != to_lower(b[i])) return false;
  return true;
}

constexpr bool starts_ignoring_case(std::string_view text, std::string_view prefix) {
  return same_ignoring_case(text.substr(0, prefix.size()), prefix);
}

constexpr bool ends_ignoring_case(std::string_view text, std::string_view suffix) {
  return text.size() >= suffix.size() && same_ignoring_case(text.substr(text.size() - suffix.size()), suffix);
}

constexpr std::string_view trim_end(std::string_view text) {
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  return trim_end(text);
}

std::string to_lower(std::string_view text);

/// The name under which the engine files a declaration: lower case, forward slashes, cut at the last dot.
std::string canonical_name(std::string_view name);

/// `*` matches any run of characters and `?` any one; case is ignored.
bool matches_glob(std::string_view text, std::string_view pattern);

/// For unordered containers whose keys ignore case.
struct HashIgnoringCase {
  using is_transparent = void;
  std::size_t operator()(std::string_view text) const;
};
struct SameIgnoringCase {
  using is_transparent = void;
  bool operator()(std::string_view a, std::string_view b) const { return same_ignoring_case(a, b); }
};

}  // namespace d3map::base
