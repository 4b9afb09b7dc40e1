#pragma once

#include <cstdint>
#include <string_view>

namespace d3map::doomscript {

/// Offsets in the decoded text of one of a compilation's files.
struct Span {
  /// The file of text that lies in none, such as an imported macro.
  static constexpr std::uint32_t no_file = UINT32_MAX;

  std::uint32_t file = 0;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

/// A `damaged` token has been reported already.
enum class TokenKind : std::uint8_t { end, name, number, string, vector, entity, punctuation, damaged };

struct Token {
  /// Without quotes, escapes, `$` or a number's suffix. The game compares this alone, so the string ")" is a bracket.
  std::string_view text;
  /// They differ for a token from a macro's body: it is used where the macro is.
  Span written;
  Span used;
  /// Line ends since the token before, up to 2.
  std::uint8_t lines_crossed = 0;
  TokenKind kind = TokenKind::end;
  bool follows_blank = false;
  /// A macro's name in its own body is not expanded again.
  bool is_own_macro = false;

  bool is_punctuation(std::string_view mark) const { return kind == TokenKind::punctuation && text == mark; }
  bool is_literal() const { return kind >= TokenKind::number && kind <= TokenKind::entity; }
};

/// Whether a name looks like that of a macro.
inline bool is_in_capitals(std::string_view name) {
  return name.find_first_of("abcdefghijklmnopqrstuvwxyz") == std::string_view::npos;
}

}  // namespace d3map::doomscript
