#include "base/encoding.hpp"

#include <algorithm>
#include <optional>

namespace d3map::base {
namespace {

enum class Surrogates { refused, allowed };

char32_t byte_at(std::string_view bytes, std::size_t index) { return static_cast<unsigned char>(bytes[index]); }

std::optional<char32_t> take_utf8(std::string_view& bytes, Surrogates surrogates) {
  const char32_t lead = byte_at(bytes, 0);
  const std::size_t length = lead < 0x80 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if ((lead >= 0x80 && lead < 0xC2) || lead > 0xF4 || bytes.size() < length) return std::nullopt;
  char32_t character = length == 1 ? lead : lead & (0x7FU >> length);
  for (std::size_t i = 1; i < length; ++i) {
    if ((byte_at(bytes, i) & 0xC0) != 0x80) return std::nullopt;
    character = character << 6 | (byte_at(bytes, i) & 0x3F);
  }
  const bool overlong = (length == 3 && character < 0x800) || (length == 4 && character < 0x10000);
  const bool surrogate = character >= 0xD800 && character < 0xE000;
  if (overlong || character > 0x10FFFF || (surrogate && surrogates == Surrogates::refused)) return std::nullopt;
  bytes.remove_prefix(length);
  return character;
}

/// Where Windows-1252 differs from Latin-1.
constexpr std::u16string_view from_0x80 = u"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";

char32_t take_windows_1252(std::string_view& bytes) {
  const char32_t byte = byte_at(bytes, 0);
  bytes.remove_prefix(1);
  return byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80] : byte;
}

}  // namespace

Encoding detect_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return Encoding::utf16_little_endian;
  if (bytes.starts_with("\xFE\xFF")) return Encoding::utf16_big_endian;
  constexpr std::size_t sample = 8;
  const auto ascii_at = [&](std::size_t side) {
    for (std::size_t i = 0; i < sample; i += 2)
      if (bytes[i + side] == 0 || byte_at(bytes, i + side) >= 0x80 || bytes[i + 1 - side] != 0) return false;
    return true;
  };
  if (bytes.size() < sample) return Encoding::plain;
  return ascii_at(0) ? Encoding::utf16_little_endian : ascii_at(1) ? Encoding::utf16_big_endian : Encoding::plain;
}

std::string utf16_to_utf8(std::string_view bytes, Encoding encoding) {
  const std::size_t low = encoding == Encoding::utf16_little_endian ? 0 : 1, count = bytes.size() / 2;
  const auto unit = [&](std::size_t i) { return byte_at(bytes, 2 * i + low) | byte_at(bytes, 2 * i + 1 - low) << 8; };
  std::string text;
  text.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    char32_t character = unit(i);
    if ((character & 0xFC00) == 0xD800 && i + 1 < count && (unit(i + 1) & 0xFC00) == 0xDC00)
      character = 0x10000 + ((character & 0x3FF) << 10 | (unit(++i) & 0x3FF));
    append_utf8(text, character);
  }
  return text;
}

std::string utf8_to_utf16(std::string_view text, Encoding encoding) {
  const unsigned first_shift = encoding == Encoding::utf16_little_endian ? 0 : 8;
  std::string bytes;
  bytes.reserve(2 * text.size());
  const auto put = [&](char32_t unit) {
    bytes += static_cast<char>(unit >> first_shift);
    bytes += static_cast<char>(unit >> (8 - first_shift));
  };
  while (!text.empty()) {
    const std::optional<char32_t> decoded = take_utf8(text, Surrogates::allowed);
    const char32_t character = decoded ? *decoded : take_windows_1252(text);
    if (character >= 0x10000) put(0xD800 + ((character - 0x10000) >> 10));
    put(character >= 0x10000 ? 0xDC00 + (character & 0x3FF) : character);
  }
  return bytes;
}

bool is_ascii(std::string_view bytes) {
  return std::ranges::all_of(bytes, [](char c) { return (c & 0x80) == 0; });
}

std::optional<std::string> to_one_byte(std::string_view text) {
  if (!is_valid_utf8(text)) return std::string(text);
  std::string bytes;
  while (!text.empty()) {
    const char32_t character = take_character(text);
    const std::size_t special =
        character < 0xFFFD ? from_0x80.find(static_cast<char16_t>(character)) : std::u16string_view::npos;
    if (special == std::u16string_view::npos && character >= 0x80 && (character < 0xA0 || character > 0xFF))
      return std::nullopt;
    bytes += static_cast<char>(special == std::u16string_view::npos ? character : 0x80 + special);
  }
  return bytes;
}

bool same_text(std::string_view a, std::string_view b) {
  while (!a.empty() && !b.empty())
    if (take_character(a) != take_character(b)) return false;
  return a.empty() && b.empty();
}

bool is_valid_utf8(std::string_view bytes) {
  if (is_ascii(bytes)) return true;
  while (!bytes.empty())
    if (!take_utf8(bytes, Surrogates::refused)) return false;
  return true;
}

std::string to_valid_utf8(std::string_view bytes) {
  if (is_valid_utf8(bytes)) return std::string(bytes);
  std::string text;
  while (!bytes.empty()) append_utf8(text, take_character(bytes));
  return text;
}

char32_t take_character(std::string_view& bytes) {
  const std::optional<char32_t> decoded = take_utf8(bytes, Surrogates::refused);
  return decoded ? *decoded : take_windows_1252(bytes);
}

void append_utf8(std::string& text, char32_t character) {
  if (character < 0x80) {
    text += static_cast<char>(character);
    return;
  }
  const unsigned trailing = character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
  text += static_cast<char>(0xFF80U >> trailing | character >> 6 * trailing);
  for (unsigned i = trailing; i-- > 0;) text += static_cast<char>(0x80 | (character >> 6 * i & 0x3F));
}

std::size_t count_characters(std::string_view bytes) {
  std::size_t count = 0;
  for (; !bytes.empty(); ++count) take_character(bytes);
  return count;
}

}  // namespace d3map::base
