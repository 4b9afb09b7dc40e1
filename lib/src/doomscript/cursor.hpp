#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "doomscript/preprocessor.hpp"

namespace d3map::doomscript {

/// Thrown, once the fault is reported, to leave a statement or declaration that cannot be parsed.
struct SyntaxFault {};

/// The parser's view of the preprocessed tokens.
class Cursor {
 public:
  Cursor(Context& context, Preprocessor& preprocessor);

  const Token& token() const { return token_; }
  const Token& previous() const { return previous_; }
  const Token& peek();
  Token advance();

  bool is(std::string_view text) const { return token_.text == text && token_.kind != TokenKind::damaged; }
  bool take(std::string_view text);
  void expect(std::string_view text);
  /// A `;` that is missing at the end of a line is reported and taken as read.
  void expect_semicolon();
  Token expect_name(std::string_view what);
  [[noreturn]] void fail_expecting(std::string_view what);
  [[noreturn]] void fail(Span at, std::string message);

  /// The end of all text, or of an included file that leaves braces open.
  bool at_end() const { return token_.kind == TokenKind::end; }
  /// Goes on after the latter. Returns whether there is a token.
  bool resume();
  bool is_at_end_of_include() const { return is_held_; }
  /// The braces that are open before the current token.
  std::size_t open_braces() const { return open_braces_; }
  void assume_open_braces(std::size_t count) { open_braces_ = count; }

 private:
  struct Read {
    Token token;
    bool enters_file = false;
    bool leaves_file = false;
  };

  Read read();
  void check_vector(const Token& token);

  Context& context_;
  Preprocessor& preprocessor_;
  Token token_, previous_;
  std::optional<Read> ahead_;
  std::size_t open_braces_ = 0;
  /// The files entered inside braces and not yet left.
  std::size_t files_in_braces_ = 0;
  bool is_held_ = false;
};

}  // namespace d3map::doomscript
