#include "format/lexer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "base/text.hpp"
#include "base/word_scan.hpp"
#include "format/diagnosis.hpp"
#include "scene/literal.hpp"

namespace d3map::format {
namespace {

constexpr bool starts_word(char c) { return base::is_letter(c) || c == '_' || c == '/' || c == '\\' || c == '.'; }
bool continues_word(char c) {
  static constexpr std::array<bool, 256> table = [] {
    std::array<bool, 256> continues{};
    for (std::size_t i = 0; i < 128; ++i) {
      const auto each = static_cast<char>(i);
      continues[i] = starts_word(each) || base::is_digit(each) || each == ':';
    }
    return continues;
  }();
  return table[static_cast<unsigned char>(c)];
}

bool ends_number(char c) {
  return !base::is_letter(c) && !base::is_digit(c) && c != '.' && c != ',' && c != '#' && c != '_' && c != '+';
}

const char* skip_spaces(const char* at) {
  while (*at == ' ' || *at == '\t') ++at;
  return at;
}

bool is_lone_carriage_return(const char* at) {
  if (*at != '\r') return false;
  while (*at == '\r') ++at;
  return *at != '\n' && *at != '\0';
}

/// Whether the text after a `\"` reads well if that quote closes the string.
bool could_follow_string(const char* after) {
  const char* const next = skip_spaces(after);
  if (*next == '"') return next > after && !base::is_line_end(*skip_spaces(next + 1));
  return *next == '}' || *next == '{' || (*next == '/' && (next[1] == '/' || next[1] == '*'));
}

/// The size of the no-break space, zero-width space or byte order mark at `at`; 0 if there is none.
std::size_t odd_blank_size(const char* at) {
  for (const std::string_view blank : {"\xC2\xA0", "\xA0", "\xEF\xBB\xBF", "\xE2\x80\x8B", "\xE2\x80\xAF"})
    if (std::string_view(at, blank.size()) == blank) return blank.size();
  return 0;
}

}  // namespace

std::size_t engine_word_size(std::string_view text) {
  if (text.empty() || !starts_word(text.front())) return 0;
  return static_cast<std::size_t>(std::ranges::find_if_not(text, [](char c) { return continues_word(c); }) -
                                  text.begin());
}

bool is_engine_word(std::string_view text) { return !text.empty() && engine_word_size(text) == text.size(); }

void Lexer::skip_trivia() {
  for (;;) {
    while (base::is_blank(*at_)) ++at_;
    if ((*at_ & 0x80) != 0) {
      const std::size_t size = odd_blank_size(at_);
      if (size == 0) return;
      note_once(QuirkKind::odd_blank, {at_, size});
      at_ += size;
      continue;
    }
    if (*at_ != '/' && *at_ != ';') return;
    const char* const end = scene::skip_comment(at_);
    if (end == at_) return;
    if (end == nullptr) throw SyntaxError{at_, "this comment is never closed: no */ before the end of the file"};
    if (*at_ == ';') note_once(QuirkKind::semicolon_comment, {at_, 1});
    if (*at_ == '/' && at_[1] == '*') {
      if (*end != '\0' && !base::is_blank(*end)) note(QuirkKind::byte_after_comment, {end, 1});
    } else if (is_lone_carriage_return(end)) {
      note_once(QuirkKind::lone_carriage_return, {end, 1});
    }
    at_ = end;
  }
}

bool Lexer::next_starts_line() {
  peek();
  return std::any_of(token_end_, at_, base::is_line_end);
}

void Lexer::fail_expecting(char punctuation, std::string_view context) {
  fail_expecting(fmt::format("{} {}", punctuation, context));
}

bool Lexer::next_is_number() {
  const char c = peek();
  return base::is_digit(c) || c == '-' || c == '+' || c == '.';
}

double Lexer::number(std::string_view context) {
  peek();
  const scene::Literal literal = scene::read_literal(at_);
  if (literal.spelling == scene::Spelling::invalid || !ends_number(*literal.end))
    fail_expecting(fmt::format("a number {}", context));
  const std::string_view text(at_, literal.end);
  if (literal.spelling == scene::Spelling::refused) note(QuirkKind::number_refused, text);
  if (literal.spelling == scene::Spelling::other_base) note(QuirkKind::number_in_other_base, text);
  if (literal.spelling == scene::Spelling::wraps) note(QuirkKind::number_wraps, text);
  jump(literal.end);
  return literal.value;
}

std::uint32_t Lexer::count(std::string_view what, std::size_t least, std::size_t most) {
  peek();
  const char* const begin = at_;
  const double value = number("in the header");
  if (value != std::floor(value) || value < static_cast<double>(least) || value > static_cast<double>(most))
    throw SyntaxError{begin, fmt::format("{} must be a whole number from {} to {}, not {}", what, least, most, value)};
  return static_cast<std::uint32_t>(value);
}

void Lexer::skip_numbers(const NumberPattern& pattern) {
  base::prefetch_ahead(at_);
  peek();
  if (const char* const end = match_(pattern, at_)) return jump(end);
  for (const char token : pattern.tokens) {
    if (token == 'n') {
      number(pattern.context);
    } else {
      expect(token, pattern.context);
    }
  }
}

const char* Lexer::closing_quote(const char* from) const {
  const char* end = base::find_or_control(from, *at_);
  while (*end != *at_ && *end != '\0' && !base::is_line_end(*end)) end = base::find_or_control(end + 1, *at_);
  if (*end == *at_) return end;
  if (end == text_.data() + text_.size())
    throw SyntaxError{at_, "unexpected end of file inside a string: the map is truncated"};
  if (*end == '\0') throw SyntaxError{end, *known_cause(text_, end)};
  throw SyntaxError{at_, "this string is not closed: a quote is missing before the end of the line"};
}

std::string_view Lexer::string() {
  const std::string_view content(at_ + 1, closing_quote(at_ + 1));
  jump(content.data() + content.size() + 1);
  return content;
}

std::string_view Lexer::key_string() {
  const char* close = closing_quote(at_ + 1);
  if (*at_ == '"' && close[-1] == '\\' && !could_follow_string(close + 1)) {
    const char* const first_escape = close - 1;
    for (const char* next = close; next[-1] == '\\';) {
      next += 1 + std::strcspn(next + 1, "\"\n\r");
      if (*next != '"') break;
      close = next;
    }
    if (close != first_escape + 1) note(QuirkKind::escaped_quote, {first_escape, close + 1});
  }
  const std::string_view content(at_ + 1, close);
  jump(close + 1);
  return content;
}

std::string_view Lexer::word() {
  if (!starts_word(peek())) return {};
  const char* const begin = at_;
  const char* end = begin;
  while (continues_word(*end)) ++end;
  jump(end);
  return {begin, end};
}

std::string_view Lexer::run() {
  peek();
  const char* const begin = at_;
  const char* end = begin;
  while (*end != '\0' && !base::is_blank(*end)) ++end;
  jump(end);
  return {begin, end};
}

void Lexer::fail_expecting(std::string_view wanted) {
  peek();
  if (at_end()) {
    throw SyntaxError{
        token_end_, fmt::format("unexpected end of file, expected {}: the map is truncated or lacks a brace", wanted)};
  }
  if (std::optional<std::string> cause = known_cause(text_, at_)) throw SyntaxError{at_, std::move(*cause)};
  throw SyntaxError{at_, fmt::format("expected {}, found {}", wanted, describe_token(at_))};
}

}  // namespace d3map::format
