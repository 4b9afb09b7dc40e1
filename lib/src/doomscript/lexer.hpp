#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "doomscript/context.hpp"

namespace d3map::doomscript {

/// Cuts text into tokens exactly where the game does.
class Lexer {
 public:
  /// `text` must be followed by a zero byte. Faults are not reported if `file` is Span::no_file.
  Lexer(Context& context, std::string_view text, std::uint32_t file);

  Token next();
  std::uint32_t file() const { return file_; }

 private:
  Span span(const char* begin, const char* end) const;
  /// Returns the number of line ends that the game counts.
  std::size_t skip_blanks();
  std::size_t skip_block_comment();
  void read_quoted(Token& token);
  char read_escape();
  void read_number(Token& token);
  void read_punctuation(Token& token);

  Context* context_;
  std::string_view text_;
  const char* at_;
  std::uint32_t file_;
};

double number_value(std::string_view number);

/// Text that gives the token when it is read.
std::string spelling_of(const Token& token);

}  // namespace d3map::doomscript
