#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "base/source_text.hpp"
#include "base/text.hpp"

namespace d3map::assets {

enum class TokenKind { end, word, number, string, unclosed_string, punctuation };

struct Token {
  TokenKind kind = TokenKind::end;
  /// Without the quotes of a string.
  std::string_view text;
  const char* at = nullptr;
  bool starts_line = false;

  explicit operator bool() const { return kind != TokenKind::end; }
  bool is(char punctuation) const { return kind == TokenKind::punctuation && text.front() == punctuation; }
  bool is(std::string_view keyword) const { return base::same_ignoring_case(text, keyword); }
  /// `keywords` has a blank between each two.
  bool is_one_of(std::string_view keywords) const;
  bool is_brace() const { return is('{') || is('}'); }
};

/// Splits declarations as the engine does: a word may hold `/ \ : .` but no hyphen, strings have no escapes and end
/// with their line, and a NUL ends the text. Copy it to look ahead.
class Lexer {
 public:
  /// With `backslash`, as in xdata, GUIs and language files, `\"` does not end a string. Nothing is decoded.
  enum class Escapes { none, backslash };

  explicit Lexer(std::string_view text, Escapes escapes = Escapes::none)
      : at_(text.data()), end_(text.data() + text.size()), escapes_(escapes) {}

  Token next();
  Token peek() const { return Lexer(*this).next(); }
  /// Like next(), but a word runs on to a blank, comma or bracket, so paths and signed numbers come whole.
  Token next_whole();
  /// Takes the next token if it is this punctuation.
  bool accept(char punctuation);
  /// Skips to the end of the line or to a brace, whichever comes first.
  void skip_arguments();
  /// Skips past the `}` that closes the block in which we are. False if the text ends first.
  bool leave_block();
  const char* position() const { return at_; }
  std::size_t tokens_taken() const { return tokens_taken_; }

 private:
  /// Returns whether it passed a line end.
  bool skip_blanks_and_comments();

  const char* at_;
  const char* end_;
  Escapes escapes_;
  std::size_t tokens_taken_ = 0;
};

/// The engine reads no UTF-16.
std::optional<Error> fault_of_encoding(const base::SourceText& source);

}  // namespace d3map::assets
