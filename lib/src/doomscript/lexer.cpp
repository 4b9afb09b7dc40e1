#include "doomscript/lexer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/numbers.hpp"
#include "base/text.hpp"

namespace d3map::doomscript {
namespace {

using base::is_digit;

constexpr bool starts_name(char c) { return base::is_letter(c) || c == '_'; }
/// The game compares signed bytes, so all that is not ASCII is blank to it, a byte order mark included.
constexpr bool is_skipped(char c) { return c != 0 && static_cast<signed char>(c) <= ' '; }
/// Letters count from 10. Anything else is larger than they are.
constexpr int digit_value(char c) {
  if (is_digit(c)) return c - '0';
  return base::is_letter(c) ? base::to_lower(c) - 'a' + 10 : 36;
}

/// For a number that starts with `start`, which must have two characters.
int radix_of(const char* start) {
  if (start[0] != '0' || start[1] == '.') return 10;
  if (base::to_lower(start[1]) == 'x') return 16;
  return base::to_lower(start[1]) == 'b' ? 2 : 8;
}

}  // namespace

Lexer::Lexer(Context& context, std::string_view text, std::uint32_t file)
    : context_(&context), text_(text), at_(text.data()), file_(file) {}

Span Lexer::span(const char* begin, const char* end) const {
  return {file_, static_cast<std::uint32_t>(begin - text_.data()), static_cast<std::uint32_t>(end - text_.data())};
}

std::size_t Lexer::skip_blanks() {
  std::size_t lines = 0;
  for (;;) {
    for (; is_skipped(*at_); ++at_)
      if (*at_ == '\n') ++lines;
    if (at_[0] != '/') return lines;
    if (at_[1] == '*') {
      lines += skip_block_comment();
    } else if (at_[1] == '/') {
      while (*at_ != 0 && *at_ != '\n') ++at_;
    } else {
      return lines;
    }
  }
}

std::size_t Lexer::skip_block_comment() {
  const char* const start = at_;
  std::size_t lines = 0;
  for (at_ += 2; *at_ != 0 && (*at_ != '/' || at_[-1] != '*'); ++at_)
    if (*at_ == '\n') ++lines;
  if (*at_ == 0) {
    context_->add(ProblemKind::trap, span(start, start + 2),
                  "this comment is never closed, and hides the rest of the file");
    return lines;
  }
  ++at_;
  if (*at_ == 0 || !context_->dialect.drops_character_after_comment) return lines;
  if (!is_skipped(*at_))
    context_->add(ProblemKind::trap, span(at_, at_ + 1),
                  fmt::format("the game drops the '{}' that follows '*/'; put a space between them", *at_));
  ++at_;
  return lines;
}

Token Lexer::next() {
  const char* const before = at_;
  Token token;
  token.lines_crossed = static_cast<std::uint8_t>(std::min<std::size_t>(skip_blanks(), 2));
  token.follows_blank = at_ != before;
  const char* const start = at_;
  if (starts_name(*at_)) {
    while (starts_name(*at_) || is_digit(*at_)) ++at_;
    token.kind = TokenKind::name;
    token.text = {start, at_};
  } else if (is_digit(*at_) || (*at_ == '.' && is_digit(at_[1]))) {
    read_number(token);
  } else if (*at_ == '"' || *at_ == '\'') {
    read_quoted(token);
  } else if (*at_ != 0) {
    read_punctuation(token);
  } else if (at_ != text_.data() + text_.size()) {
    context_->add(ProblemKind::trap, span(at_, at_ + 1), "the game ignores all that follows this zero byte");
  }
  token.written = token.used = span(start, at_);
  return token;
}

void Lexer::read_quoted(Token& token) {
  const char* const start = at_;
  const char mark = *at_;
  token.kind = mark == '"' ? TokenKind::string : TokenKind::vector;
  std::string value;
  const char* end = at_;
  // Neighbours with the same quotes are one token.
  while (*at_ == mark) {
    for (++at_; *at_ != mark;) {
      if (*at_ == 0 || *at_ == '\n') {
        context_->syntax_error(span(start, at_), fmt::format("the closing {} is missing on this line", mark));
        token.kind = TokenKind::damaged;
        return;
      }
      value += *at_ == '\\' ? read_escape() : *at_++;
    }
    end = ++at_;
    skip_blanks();
  }
  at_ = end;
  const std::string_view written(start + 1, end - 1);
  const bool can_point_at_file = written == value && token.kind == TokenKind::string;
  token.text = can_point_at_file ? written : context_->keep(value, span(start, end));
}

char Lexer::read_escape() {
  constexpr std::string_view letters = "\\nrtvbfa'\"?", meanings = "\\\n\r\t\v\b\f\a'\"?";
  ++at_;
  if (const std::size_t index = letters.find(*at_); index != std::string_view::npos) {
    ++at_;
    return meanings[index];
  }
  if (*at_ != 'x' && !is_digit(*at_)) {
    context_->syntax_error(span(at_ - 1, at_), "this backslash starts no escape; write / in a path, or \\\\");
    return '/';
  }
  // The game reads digits as decimal, and after x it takes every letter for a digit.
  const bool is_hex = *at_ == 'x';
  if (is_hex) ++at_;
  int value = 0;
  for (; digit_value(*at_) < (is_hex ? 36 : 10); ++at_)
    value = std::min(value * (is_hex ? 16 : 10) + digit_value(*at_), 255);
  return static_cast<char>(value);
}

void Lexer::read_number(Token& token) {
  const char* const start = at_;
  const int radix = radix_of(at_);
  if (radix == 2 || radix == 16) at_ += 2;
  int dots = 0;
  for (; digit_value(*at_) < radix || (radix == 10 && *at_ == '.'); ++at_)
    if (*at_ == '.') ++dots;
  const bool has_exponent = radix == 10 && *at_ == 'e';
  if (has_exponent) {
    ++at_;
    if (*at_ == '-' || *at_ == '+') ++at_;
    while (is_digit(*at_)) ++at_;
  }
  token.kind = TokenKind::number;
  token.text = {start, at_};
  if (dots > 1) {
    context_->syntax_error(span(start, at_), "this number has more than one dot");
    token.kind = TokenKind::damaged;
  }
  const bool is_whole = dots == 0 && !has_exponent;
  const std::string_view suffixes = is_whole ? "lLuU" : "lLfF";
  for (int left = is_whole ? 2 : 1; left > 0 && suffixes.find(*at_) != std::string_view::npos; --left) ++at_;
}

void Lexer::read_punctuation(Token& token) {
  constexpr std::string_view singles = "();,.{}=*/%+-&|^~!><:?[]\\#$", second_characters = "=#&|+-><:*.";
  static constexpr std::string_view longer[] = {
      ">>=", "<<=", "...", "##", "&&", "||", ">=", "<=", "==", "!=", "*=", "/=", "%=",
      "+=",  "-=",  "++",  "--", "&=", "|=", "^=", ">>", "<<", "->", "::", ".*"};
  const std::string_view rest = text_.substr(static_cast<std::size_t>(at_ - text_.data()));
  token.kind = TokenKind::punctuation;
  token.text = rest.substr(0, 1);
  if (singles.find(*at_) == std::string_view::npos) {
    context_->syntax_error(span(at_, at_ + 1), fmt::format("{} has no meaning in a script", quote(token.text)));
    token.kind = TokenKind::damaged;
  } else if (second_characters.find(at_[1]) != std::string_view::npos) {
    const auto* found = std::ranges::find_if(longer, [&](std::string_view mark) { return rest.starts_with(mark); });
    if (found != std::end(longer)) token.text = *found;
  }
  at_ += token.text.size();
}

double number_value(std::string_view number) {
  const int radix = number.size() < 2 ? 10 : radix_of(number.data());
  if (radix == 10) return base::leading_number(number);
  double value = 0;
  for (const char digit : number.substr(radix == 8 ? 1 : 2)) value = value * radix + digit_value(digit);
  return value;
}

std::string spelling_of(const Token& token) {
  if (token.kind != TokenKind::string && token.kind != TokenKind::vector) return std::string(token.text);
  const char mark = token.kind == TokenKind::string ? '"' : '\'';
  std::string text(1, mark);
  // A zero byte ends a string in the game.
  for (const char c : token.text.substr(0, token.text.find('\0'))) {
    if (c == mark || c == '\\' || c == '\n') text += '\\';
    text += c == '\n' ? 'n' : c;
  }
  return text + mark;
}

}  // namespace d3map::doomscript
