#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "format/number_pattern.hpp"
#include "format/quirk.hpp"

namespace d3map::format {

/// Thrown by the lexer and caught by the parser, which records it and looks for a place to go on.
struct SyntaxError {
  const char* at;
  std::string message;
};

struct RawQuirk {
  QuirkKind kind;
  std::string_view text;
};

/// A cursor over a map's text, which must be followed by base::Bytes::padding readable bytes, the first of them zero.
class Lexer {
 public:
  Lexer(std::string_view text, const char* at, std::vector<RawQuirk>& quirks)
      : text_(text), at_(at), token_end_(at), quirks_(quirks) {}

  /// Passes over blanks and comments, and gives the first byte of the next token; zero at the end.
  char peek() {
    while (*at_ == ' ' || *at_ == '\n') ++at_;
    if (static_cast<signed char>(*at_) <= ' ' || *at_ == '/' || *at_ == ';') skip_trivia();
    return *at_;
  }
  const char* at() const { return at_; }
  /// The end of the last token taken.
  const char* token_end() const { return token_end_; }
  bool at_end() const { return at_ == text_.data() + text_.size(); }
  /// Whether a line ends between the last token and the next.
  bool next_starts_line();
  /// Goes on from `at`, as if a token had just ended there.
  void jump(const char* at) { at_ = token_end_ = at; }

  bool accept(char punctuation) {
    if (peek() != punctuation) return false;
    jump(at_ + 1);
    return true;
  }
  void expect(char punctuation, std::string_view context) {
    if (!accept(punctuation)) fail_expecting(punctuation, context);
  }
  bool next_is_number();
  double number(std::string_view context);
  /// A whole number in [least, most].
  std::uint32_t count(std::string_view what, std::size_t least, std::size_t most);
  void skip_numbers(const NumberPattern& pattern);
  PatternMatcher matcher() const { return match_; }

  /// The content of the string that starts at the cursor, closed by the next quote as in the engine.
  std::string_view string();
  /// The same, but passes over DarkRadiant's `\"` where the line makes no sense with the string ending there.
  std::string_view key_string();
  /// What the engine reads as one unquoted word; empty if none starts at the cursor.
  std::string_view word();
  /// Everything up to the next blank.
  std::string_view run();

  void note(QuirkKind kind, std::string_view text) { quirks_.push_back({kind, text}); }
  void note_once(QuirkKind kind, std::string_view text) {
    const std::uint64_t bit = std::uint64_t{1} << static_cast<unsigned>(kind);
    if ((noted_ & bit) == 0) note(kind, text);
    noted_ |= bit;
  }

  /// Fails at the next token, naming a known cause if the text shows one.
  [[noreturn]] void fail_expecting(std::string_view wanted);

 private:
  [[noreturn]] void fail_expecting(char punctuation, std::string_view context);
  void skip_trivia();
  const char* closing_quote(const char* from) const;

  std::string_view text_;
  const char* at_;
  const char* token_end_;
  std::vector<RawQuirk>& quirks_;
  std::uint64_t noted_ = 0;
  PatternMatcher match_ = best_pattern_matcher();
};

/// The size of the unquoted word that starts the text, or 0.
std::size_t engine_word_size(std::string_view text);
/// Whether the engine reads the text as one unquoted word.
bool is_engine_word(std::string_view text);

}  // namespace d3map::format
