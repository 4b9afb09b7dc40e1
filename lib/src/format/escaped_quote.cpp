#include "format/escaped_quote.hpp"

#include <algorithm>
#include <cstring>
#include <optional>

#include "base/text.hpp"
#include "format/lexer.hpp"

namespace d3map::format {
namespace {

/// The size of the token that starts the text. Nothing if the engine's lexer stops at it.
std::optional<std::size_t> engine_token_size(std::string_view text) {
  const char first = text.front();
  if (first == '"' || first == '\'') {
    const std::size_t close = text.find(first, 1);
    return close == std::string_view::npos ? std::nullopt : std::optional(close + 1);
  }
  if (base::is_digit(first)) {
    const std::string_view number = text.substr(0, text.find_first_not_of("0123456789."));
    return std::ranges::count(number, '.') > 1 ? std::nullopt : std::optional(number.size());
  }
  if (const std::size_t word = engine_word_size(text); word > 0) return word;
  constexpr std::string_view punctuation = "*%+-=&|^~!><,;:?(){}[]#$";
  return punctuation.find(first) == std::string_view::npos ? std::nullopt : std::optional<std::size_t>(1);
}

}  // namespace

bool survives_escaped_quote(std::string_view tail, bool skips_high_bytes) {
  const char* const string_end = tail.data() + tail.size();
  const std::string_view after(string_end, std::strcspn(string_end, "\r\n"));
  // A string that another follows is a key.
  bool at_value = base::trim(after).starts_with('"');
  for (std::string_view rest(tail.data() + 2, after.data() + after.size()); !rest.empty();) {
    const bool is_high = static_cast<unsigned char>(rest.front()) > 127;
    if (static_cast<unsigned char>(rest.front()) <= ' ' || (is_high && skips_high_bytes)) {
      rest.remove_prefix(1);
      continue;
    }
    if (rest.starts_with("//")) return true;
    const bool is_beyond = rest.data() >= string_end;
    if (rest.starts_with("/*")) return is_beyond;
    const std::optional<std::size_t> size = engine_token_size(rest);
    if (!size) return false;
    const std::string_view token = rest.substr(0, *size);
    const bool is_brace = token == "{" || token == "}" || token == "\"{\"" || token == "\"}\"";
    // A brace counts only in the place of a key.
    if (is_brace && is_beyond) return !at_value;
    if (is_brace && !at_value) return false;
    at_value = !at_value;
    rest.remove_prefix(*size);
    if (!at_value && rest.data() >= string_end) return true;
  }
  return true;
}

}  // namespace d3map::format
