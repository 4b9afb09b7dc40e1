#include "base/escape.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include "base/encoding.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

namespace d3map::base {

std::string escape_for_terminal(std::string_view text) {
  std::string escaped;
  escaped.reserve(text.size());
  while (!text.empty()) {
    const char32_t c = take_character(text);
    if (c < 0x20 || (c >= 0x7F && c < 0xA0)) {
      escaped += fmt::format("\\x{:02x}", std::uint32_t{c});
    } else if ((c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069)) {
      escaped += fmt::format("\\u{:04x}", std::uint32_t{c});
    } else {
      append_utf8(escaped, c);
    }
  }
  return escaped;
}

std::string escape_for_markup(std::string_view text) {
  std::string escaped;
  escaped.reserve(text.size());
  while (!text.empty()) {
    switch (const char32_t c = take_character(text)) {
      case '&': escaped += "&amp;"; break;
      case '<': escaped += "&lt;"; break;
      case '>': escaped += "&gt;"; break;
      case '"': escaped += "&quot;"; break;
      case '\'':
      case '\t':
      case '\n':
      case '\r': escaped += fmt::format("&#{};", std::uint32_t{c}); break;
      default: append_utf8(escaped, c < 0x20 || c == 0xFFFE || c == 0xFFFF ? U'\uFFFD' : c);
    }
  }
  return escaped;
}

std::string escape_for_csv(std::string_view text) {
  // A spreadsheet may trim a cell before it looks for a formula.
  const std::string_view trimmed = trim(text);
  const bool formula = !trimmed.empty() && std::string_view("=+-@").find(trimmed.front()) != std::string_view::npos &&
                       !is_list_of_numbers(text);
  std::string field = (formula ? "'" : "") + escape_for_terminal(text);
  if (field.find_first_of(",;\"") == std::string::npos) return field;
  std::string quoted = "\"";
  for (const char c : field) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 160;
  std::string_view rest = text;
  for (std::size_t i = 0; i < longest && !rest.empty(); ++i) take_character(rest);
  return fmt::format("\"{}{}\"", text.substr(0, text.size() - rest.size()), rest.empty() ? "" : "...");
}

void append_json_string(std::string& out, std::string_view text, Charset charset) {
  constexpr std::string_view hex = "0123456789abcdef", controls = "\b\f\n\r\t", control_letters = "bfnrt";
  out += '"';
  const auto is_plain = [](unsigned char c) { return c >= ' ' && c < 0x7F && c != '"' && c != '\\'; };
  for (;;) {
    const std::string_view plain(text.begin(), std::ranges::find_if_not(text, is_plain));
    out += plain;
    text.remove_prefix(plain.size());
    if (text.empty()) break;
    const auto byte = static_cast<unsigned char>(text.front());
    if (byte >= 0x80 && charset == Charset::utf8) {
      append_utf8(out, take_character(text));
      continue;
    }
    text.remove_prefix(1);
    if (const std::size_t known = controls.find(static_cast<char>(byte)); known != std::string_view::npos) {
      out.append({'\\', control_letters[known]});
    } else if (byte < ' ' || byte >= 0x7F) {
      out.append("\\u00").append({hex[byte / 16], hex[byte % 16]});
    } else {
      (out += '\\') += static_cast<char>(byte);
    }
  }
  out += '"';
}

std::string escape_for_url(std::string_view path) {
  std::string url;
  for (const char c : path) {
    const bool plain = is_letter(c) || is_digit(c) || std::string_view("/-._~").find(c) != std::string_view::npos;
    url += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return url;
}

}  // namespace d3map::base
