#include "assets/lexer.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include "base/text.hpp"

namespace d3map::assets {
namespace {

/// The engine compares signed characters, so everything beyond ASCII is blank too, a byte order mark included.
bool is_space(char c) { return c != '\0' && static_cast<signed char>(c) <= ' '; }

constexpr std::array<bool, 256> word_characters = [] {
  std::array<bool, 256> table{};
  for (char c = '!'; c <= '~'; ++c)
    table[static_cast<unsigned char>(c)] =
        base::is_letter(c) || base::is_digit(c) || std::string_view("_/\\:.").find(c) != std::string_view::npos;
  return table;
}();

bool continues_word(char c) { return word_characters[static_cast<unsigned char>(c)]; }
bool continues_number(char c) { return base::is_digit(c) || c == '.'; }
bool continues_whole_word(char c) {
  return c != '\0' && !base::is_blank(c) && std::string_view("{}(),\"").find(c) == std::string_view::npos;
}

}  // namespace

bool Token::is_one_of(std::string_view keywords) const {
  for (std::size_t begin = 0; begin < keywords.size();) {
    const std::size_t end = std::min(keywords.find(' ', begin), keywords.size());
    if (is(keywords.substr(begin, end - begin))) return true;
    begin = end + 1;
  }
  return false;
}

std::optional<Error> fault_of_encoding(const base::SourceText& source) {
  if (source.encoding() == base::Encoding::plain) return std::nullopt;
  return source.error_at(source.start(), "the file is UTF-16, which the engine cannot read; save it as UTF-8");
}

bool Lexer::skip_blanks_and_comments() {
  bool passed_line_end = false;
  while (at_ != end_) {
    const std::string_view rest(at_, end_);
    if (is_space(*at_)) {
      passed_line_end |= base::is_line_end(*at_++);
    } else if (rest.starts_with("//")) {
      at_ = std::find_if(at_, end_, base::is_line_end);
    } else if (rest.starts_with("/*")) {
      const std::size_t close = rest.find("*/", 2);
      const char* after = close == std::string_view::npos ? end_ : at_ + close + 2;
      passed_line_end |= std::any_of(at_, after, base::is_line_end);
      at_ = after;
    } else {
      break;
    }
  }
  return passed_line_end;
}

Token Lexer::next() {
  const bool starts_line = skip_blanks_and_comments();
  const char* const start = at_;
  if (at_ == end_ || *at_ == '\0') return {.at = start, .starts_line = starts_line};
  ++tokens_taken_;
  const char first = *at_++;
  if (first == '"') {
    for (; at_ != end_ && *at_ != '"' && !base::is_line_end(*at_); ++at_)
      if (*at_ == '\\' && escapes_ == Escapes::backslash && at_ + 1 != end_ && !base::is_line_end(at_[1])) ++at_;
    const std::string_view text(start + 1, at_);
    const bool closed = at_ != end_ && *at_ == '"';
    if (closed) ++at_;
    return {closed ? TokenKind::string : TokenKind::unclosed_string, text, start, starts_line};
  }
  TokenKind kind = TokenKind::punctuation;
  if (base::is_digit(first) || (first == '.' && at_ != end_ && base::is_digit(*at_))) {
    kind = TokenKind::number;
    while (at_ != end_ && continues_number(*at_)) ++at_;
  } else if (first != ':' && continues_word(first)) {
    kind = TokenKind::word;
    while (at_ != end_ && continues_word(*at_)) ++at_;
  }
  return {kind, {start, at_}, start, starts_line};
}

Token Lexer::next_whole() {
  Token token = next();
  if (!token || !continues_whole_word(*token.at)) return token;
  const char* const end = std::find_if_not(at_, end_, continues_whole_word);
  if (end == at_ || std::string_view(at_, end).starts_with("//")) return token;
  at_ = end;
  token.kind = TokenKind::word;
  token.text = {token.at, end};
  return token;
}

bool Lexer::accept(char punctuation) {
  Lexer ahead = *this;
  if (!ahead.next().is(punctuation)) return false;
  *this = ahead;
  return true;
}

void Lexer::skip_arguments() {
  for (Lexer ahead = *this;; *this = ahead) {
    const Token token = ahead.next();
    if (!token || token.starts_line || token.is_brace()) return;
  }
}

bool Lexer::leave_block() {
  std::size_t depth = 1;
  while (const Token token = next()) {
    if (token.is('{')) ++depth;
    if (token.is('}') && --depth == 0) return true;
  }
  return false;
}

}  // namespace d3map::assets
