// Includes and conditionals are in preprocessor.cpp, and macros in macros.cpp.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "doomscript/lexer.hpp"

namespace d3map::doomscript {

class Preprocessor {
 public:
  explicit Preprocessor(Context& context) : context_(context) {}

  /// Starts on the file to compile, or reports that it cannot be read.
  bool open(const std::string& path);
  /// Reads the game's definitions file first, if it is there.
  bool include_definitions();
  /// Takes what macro_definitions() gave.
  void define_all(std::span<const std::string> definitions);

  Token next();
  /// The file that is being read, and how many are open.
  std::uint32_t file() const { return lexers_.back().file(); }
  std::size_t include_depth() const { return lexers_.size(); }

  /// The macros in force, sorted, each as the text that follows `#define`.
  std::vector<std::string> macro_definitions() const;
  /// The same at the end of the definitions file, if that was read.
  const std::optional<std::vector<std::string>>& default_macros() const { return default_macros_; }

 private:
  using Tokens = std::vector<Token>;
  struct Macro {
    std::vector<std::string_view> parameters;
    Tokens body;
  };
  struct Conditional {
    Span at;
    std::size_t include_depth;
    bool is_skipping;
    bool is_else;
  };

  Token next_unjoined();
  Token next_raw();
  bool next_on_line(Token& token);
  Tokens rest_of_line();
  void leave_file();

  void directive(const Token& hash);
  bool conditional_directive(const Token& name);
  void open_conditional(Span at, bool is_skipping, bool is_else);
  bool close_conditional();
  void include(const Token& directive_name);
  void include_matches(const std::string& pattern, Span at);
  void include_file(std::string path, Span at);
  void push_lexer(std::string_view text, std::uint32_t number, Span at);

  void define(Span at, std::span<const Token> line);
  bool expand(const Token& name);
  std::vector<Tokens> read_arguments(const Token& name, std::size_t count);
  void paste(Tokens& tokens, Span at);
  void count_tokens(std::size_t count, Span at);
  bool dollar_directive(const Token& dollar);
  /// Reads to the end of the line, or else to the closing bracket.
  double evaluate(Span at, bool as_integer, bool is_bracketed);
  void push_number(double value, bool as_integer, Span at);

  Context& context_;
  std::vector<Lexer> lexers_;
  /// Tokens to give before any other, the next one last.
  Tokens pending_;
  std::unordered_map<std::string_view, Macro> macros_;
  std::vector<Conditional> conditionals_;
  std::size_t skipping_ = 0;
  /// The last wildcard include, at which its matches are reported.
  Span wildcard_at_;
  bool is_in_definitions_ = false;
  std::optional<std::vector<std::string>> default_macros_;
  std::size_t argument_depth_ = 0, tokens_of_macro_ = 0, tokens_of_all_macros_ = 0;
};

}  // namespace d3map::doomscript
