#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace d3map::base {

/// `plain` is anything that agrees with ASCII, such as UTF-8 or Latin-1: the engine assumes no encoding.
enum class Encoding { plain, utf16_little_endian, utf16_big_endian };

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// UTF-16 is known by its byte order mark, or else by the zero bytes between ASCII characters.
Encoding detect_encoding(std::string_view bytes);

/// Inverse functions: byte order marks and unpaired surrogates survive. An odd last byte is dropped.
std::string utf16_to_utf8(std::string_view bytes, Encoding encoding);
std::string utf8_to_utf16(std::string_view text, Encoding encoding);

/// Valid UTF-8 from any bytes. What is not UTF-8 already is taken for Windows-1252, a superset of Latin-1.
std::string to_valid_utf8(std::string_view bytes);
bool is_valid_utf8(std::string_view bytes);
bool is_ascii(std::string_view bytes);
/// The way back to Windows-1252. Nothing if that lacks a character. What is not UTF-8 stays as it is.
std::optional<std::string> to_one_byte(std::string_view text);
/// Whether the two read the same, as to_valid_utf8() reads them.
bool same_text(std::string_view a, std::string_view b);

/// What `find` gives for the text, or if that is nothing, for its bytes in the other encoding.
template <typename Find>
auto find_in_any_encoding(std::string_view text, const Find& find) {
  if (auto found = find(text); found || is_ascii(text)) return found;
  return find(is_valid_utf8(text) ? to_one_byte(text).value_or(std::string(text)) : to_valid_utf8(text));
}

/// Removes the first character of a non-empty text and returns it, reading bytes as to_valid_utf8() does.
char32_t take_character(std::string_view& bytes);
void append_utf8(std::string& text, char32_t character);
std::size_t count_characters(std::string_view bytes);

}  // namespace d3map::base
