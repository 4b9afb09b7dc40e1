#include "doomscript/cursor.hpp"

#include <fmt/format.h>

#include "doomscript/mentions.hpp"

namespace d3map::doomscript {

Cursor::Cursor(Context& context, Preprocessor& preprocessor)
    : context_(context), preprocessor_(preprocessor), token_(read().token) {}

Cursor::Read Cursor::read() {
  const std::uint32_t file = preprocessor_.file();
  const std::size_t depth = preprocessor_.include_depth();
  Token token = preprocessor_.next();
  const bool changes_file = file != preprocessor_.file(), goes_deeper = preprocessor_.include_depth() > depth;
  if (token.is_punctuation("$")) {
    // Whatever follows is the name, even a string.
    const Token dollar = token;
    token = preprocessor_.next();
    token.kind = TokenKind::entity;
    token.lines_crossed = dollar.lines_crossed;
    token.used = dollar.used.file == token.used.file && dollar.used.begin <= token.used.end
                     ? Span{token.used.file, dollar.used.begin, token.used.end}
                     : dollar.used;
    note_entity_variable(context_, token);
  } else if (token.kind == TokenKind::string) {
    context_.report.strings.push_back(context_.literal_of(token));
  } else if (token.kind == TokenKind::vector) {
    check_vector(token);
  }
  return {token, changes_file && goes_deeper, changes_file && !goes_deeper};
}

void Cursor::check_vector(const Token& token) {
  Lexer lexer(context_, token.text, Span::no_file);
  for (int axis = 0; axis < 3; ++axis) {
    Token part = lexer.next();
    if (part.is_punctuation("-")) part = lexer.next();
    if (part.kind != TokenKind::number)
      return context_.syntax_error(token.used, "a vector is three numbers between spaces, as in '0 -8 1.5'");
  }
}

const Token& Cursor::peek() {
  if (!ahead_) ahead_ = read();
  return ahead_->token;
}

Token Cursor::advance() {
  if (at_end()) return token_;
  previous_ = token_;
  if (token_.is_punctuation("{")) ++open_braces_;
  if (token_.is_punctuation("}") && open_braces_ > 0) --open_braces_;
  token_ = peek();
  // The game refuses a change of file inside braces.
  if (open_braces_ > 0 && token_.text != "}") {
    if (ahead_->enters_file) {
      const bool has_include = !context_.report.includes.empty();
      context_.type_error(previous_.used,
                          fmt::format("the game cannot include {} inside braces; close them or move the #include",
                                      has_include ? quote(context_.report.includes.back().path) : "a file"));
      ++files_in_braces_;
    } else if (ahead_->leaves_file && files_in_braces_ > 0) {
      --files_in_braces_;
    } else if (ahead_->leaves_file && !at_end() && context_.dialect.is_compiler_known) {
      is_held_ = true;
      token_ = {};
      return previous_;
    }
  }
  is_held_ = open_braces_ > 0 && ahead_->leaves_file && at_end();
  if (!is_held_) ahead_.reset();
  return previous_;
}

bool Cursor::resume() {
  if (is_held_) {
    is_held_ = false;
    open_braces_ = 0;
    token_ = peek();
    ahead_.reset();
  }
  return !at_end();
}

bool Cursor::take(std::string_view text) {
  if (!is(text)) return false;
  advance();
  return true;
}

void Cursor::expect(std::string_view text) {
  if (!take(text)) fail_expecting(quote(text));
}

void Cursor::expect_semicolon() {
  if (take(";")) return;
  const bool starts_anew = token_.kind == TokenKind::name || token_.kind == TokenKind::entity;
  if (!at_end() && !is("}") && !(starts_anew && token_.lines_crossed > 0)) fail_expecting("';'");
  context_.syntax_error({previous_.used.file, previous_.used.end, previous_.used.end},
                        fmt::format("a ';' is missing after {}", quote(previous_.text)));
}

Token Cursor::expect_name(std::string_view what) {
  // Where it expects a name, the game overlooks a `$`.
  const bool is_name_with_dollar = token_.kind == TokenKind::entity && previous_.text != ".";
  if (token_.kind != TokenKind::name && !is_name_with_dollar) fail_expecting(what);
  return advance();
}

void Cursor::fail_expecting(std::string_view what) {
  if (token_.kind == TokenKind::damaged) throw SyntaxFault{};
  if (at_end()) fail(previous_.used, fmt::format("expected {}, but the file ends", what));
  std::string_view hint;
  if (is("?") || is("^") || is("<<") || is(">>") || is("->")) hint = "; scripts have no such operator";
  if (is("[")) hint = "; scripts have no arrays";
  if (is("++") || is("--")) hint = "; it must follow its variable";
  const std::string_view kind = token_.kind == TokenKind::string ? "the string " : "";
  fail(token_.used, fmt::format("expected {}, but found {}{}{}", what, kind, quote(token_.text), hint));
}

void Cursor::fail(Span at, std::string message) {
  context_.syntax_error(at, std::move(message));
  throw SyntaxFault{};
}

}  // namespace d3map::doomscript
