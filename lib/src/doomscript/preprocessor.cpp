#include "doomscript/preprocessor.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "doomscript/limits.hpp"

namespace d3map::doomscript {

bool Preprocessor::open(const std::string& path) {
  if (const std::optional<std::uint32_t> root = context_.load(path)) {
    push_lexer(context_.text_of(*root), *root, {});
    return true;
  }
  Problem problem;
  problem.error.message = "the script cannot be read";
  problem.error.path = path;
  context_.report.files.push_back(path);
  context_.report.problems.push_back(std::move(problem));
  context_.lose_text();
  return false;
}

bool Preprocessor::include_definitions() {
  const std::optional<std::uint32_t> definitions = context_.load(std::string(context_.dialect.definitions_script));
  if (!definitions) return false;
  if (*definitions == file()) return true;
  push_lexer(context_.text_of(*definitions), *definitions, {});
  is_in_definitions_ = true;
  return true;
}

Token Preprocessor::next() {
  Token token = next_unjoined();
  if (token.kind != TokenKind::string) return token;
  Token after = next_unjoined();
  if (after.kind == TokenKind::string) {
    std::string joined(token.text);
    for (; after.kind == TokenKind::string; after = next_unjoined()) {
      context_.count_text(after.text.size(), after.used);
      joined += after.text;
    }
    token.text = context_.keep(std::move(joined), token.used);
  }
  pending_.push_back(after);
  return token;
}

Token Preprocessor::next_unjoined() {
  for (;;) {
    const Token token = next_raw();
    if (is_in_definitions_ && lexers_.size() == 1) {
      is_in_definitions_ = false;
      default_macros_ = macro_definitions();
    }
    if (token.kind == TokenKind::end) return token;
    if (token.is_punctuation("#")) {
      directive(token);
      continue;
    }
    if (skipping_ > 0) continue;
    if (token.is_punctuation("$") && dollar_directive(token)) continue;
    if (token.kind == TokenKind::name && !token.is_own_macro && expand(token)) continue;
    return token;
  }
}

Token Preprocessor::next_raw() {
  if (!pending_.empty()) {
    const Token token = pending_.back();
    pending_.pop_back();
    return token;
  }
  tokens_of_macro_ = 0;
  Token token = lexers_.back().next();
  while (token.kind == TokenKind::end) {
    const bool is_last = lexers_.size() == 1;
    leave_file();
    if (is_last) break;
    token = lexers_.back().next();
    if (token.lines_crossed < 2) ++token.lines_crossed;
  }
  return token;
}

void Preprocessor::leave_file() {
  while (!conditionals_.empty() && conditionals_.back().include_depth >= lexers_.size()) {
    context_.add(ProblemKind::doubtful, conditionals_.back().at, "this conditional has no #endif");
    close_conditional();
  }
  if (lexers_.size() > 1) lexers_.pop_back();
}

bool Preprocessor::next_on_line(Token& token) {
  for (int allowed = 0;; allowed = 1) {
    token = next_raw();
    if (token.kind == TokenKind::end) return false;
    if (token.lines_crossed > allowed) {
      pending_.push_back(token);
      return false;
    }
    if (token.text != "\\") return true;
  }
}

Preprocessor::Tokens Preprocessor::rest_of_line() {
  Tokens line;
  for (Token token; next_on_line(token);) line.push_back(token);
  return line;
}

void Preprocessor::directive(const Token& hash) {
  Token name;
  if (!next_on_line(name)) return context_.syntax_error(hash.used, "'#' needs a directive after it");
  if (name.kind == TokenKind::name) {
    if (conditional_directive(name)) return;
    if (skipping_ > 0) {
      rest_of_line();
      return;
    }
    if (name.text == "include") return include(name);
    if (name.text == "define") return define(name.used, rest_of_line());
    if (name.text == "eval" || name.text == "evalfloat")
      return push_number(evaluate(name.used, name.text == "eval", false), name.text == "eval", name.used);
    if (name.text == "undef") {
      Token macro;
      if (!next_on_line(macro) || macro.kind != TokenKind::name)
        return context_.syntax_error(name.used, "#undef needs the name of a macro");
      macros_.erase(macro.text);
      return;
    }
  }
  const Tokens line = rest_of_line();
  if (name.text == "error" || name.text == "warning") {
    // Without the game's macros, the conditional around an #error may have gone the wrong way.
    const bool is_fatal = name.text == "error" && (context_.knows_all_names() || conditionals_.empty());
    context_.add(is_fatal ? ProblemKind::invalid : ProblemKind::doubtful, name.used,
                 fmt::format("#{} {}", name.text, quote(line.empty() ? "" : line.front().text)));
  } else if (name.text == "pragma") {
    context_.add(ProblemKind::doubtful, name.used, "the game ignores #pragma");
  } else {
    context_.syntax_error(name.used, fmt::format("the game has no directive {}", quote(name.text)));
    context_.lose_text();
  }
}

bool Preprocessor::conditional_directive(const Token& name) {
  const std::string_view word = name.text;
  if (word == "ifdef" || word == "ifndef") {
    Token macro;
    if (!next_on_line(macro) || macro.kind != TokenKind::name)
      context_.syntax_error(name.used, fmt::format("#{} needs the name of a macro", word));
    open_conditional(name.used, macros_.contains(macro.text) != (word == "ifdef"), false);
    return true;
  }
  if (word != "if" && word != "elif" && word != "else" && word != "endif") return false;

  bool was_skipping = true;
  if (word != "if") {
    if (conditionals_.empty() || conditionals_.back().include_depth != lexers_.size()) {
      context_.syntax_error(name.used, fmt::format("#{} has no #if before it in this file", word));
    } else {
      if (conditionals_.back().is_else && word != "endif")
        context_.syntax_error(name.used, fmt::format("#{} cannot follow #else", word));
      was_skipping = close_conditional();
    }
  }
  // The game looks only at the branch just before, so #elif is tried even when an earlier branch was taken.
  if (word == "else") open_conditional(name.used, !was_skipping, true);
  if (word == "if" || word == "elif") {
    const std::size_t depth = lexers_.size();
    const bool holds = evaluate(name.used, true, false) != 0;
    if (holds && !was_skipping)
      context_.add(ProblemKind::trap, name.used, "the game compiles this #elif as well as the branch before it");
    if (depth == lexers_.size()) open_conditional(name.used, !holds, false);
  }
  return true;
}

void Preprocessor::open_conditional(Span at, bool is_skipping, bool is_else) {
  conditionals_.push_back({at, lexers_.size(), is_skipping, is_else});
  if (is_skipping) ++skipping_;
}

bool Preprocessor::close_conditional() {
  const bool was_skipping = conditionals_.back().is_skipping;
  if (was_skipping) --skipping_;
  conditionals_.pop_back();
  return was_skipping;
}

void Preprocessor::include(const Token& directive_name) {
  Token first;
  std::string path;
  if (next_on_line(first)) {
    if (first.kind == TokenKind::string) path = first.text;
    if (first.is_punctuation("<"))
      for (Token part; next_on_line(part) && !part.is_punctuation(">");) path += part.text;
    if (path.empty()) rest_of_line();
  }
  if (path.empty()) {
    context_.syntax_error(directive_name.used, "#include needs a path in double quotes");
    return context_.lose_text();
  }
  std::ranges::replace(path, '\\', '/');
  if (context_.dialect.has_wildcard_includes && path.find_first_of("*?[") != std::string::npos)
    return include_matches(path, first.used);
  include_file(std::move(path), first.used);
}

void Preprocessor::include_matches(const std::string& pattern, Span at) {
  const std::size_t slash = pattern.rfind('/');
  if (slash == std::string::npos || pattern.find_first_of("*?[") < slash ||
      !base::ends_ignoring_case(pattern, ".script")) {
    context_.syntax_error(at, "a path with wildcards needs a folder without any, and must end in .script");
    return context_.lose_text();
  }
  if (!context_.files.list || pattern.find('[') != std::string::npos) return context_.lose_text();
  std::vector<std::string> paths = context_.files.list(pattern.substr(0, slash));
  std::erase_if(paths, [&](const std::string& path) { return !base::matches_glob(path, pattern); });
  std::ranges::sort(paths, {}, [](const std::string& path) { return base::to_lower(path); });
  // As in the game, a made-up file includes the matches in turn.
  std::string text;
  for (const std::string& path : paths) {
    Token name;
    name.kind = TokenKind::string;
    name.text = path;
    text += fmt::format("#include {}\n", spelling_of(name));
  }
  wildcard_at_ = at;
  push_lexer(context_.keep(std::move(text), at), Span::no_file, at);
}

void Preprocessor::include_file(std::string path, Span at) {
  if (at.file == Span::no_file) at = wildcard_at_;
  std::optional<std::uint32_t> found = context_.load(path);
  if (!found && context_.dialect.has_relative_includes) {
    const std::string& includer = context_.report.files[at.file];
    std::string beside = includer.substr(0, includer.rfind('/') + 1) + path;
    found = context_.load(beside);
    if (found) path = std::move(beside);
  }
  if (context_.report.includes.size() == max_includes)
    context_.give_up(at, fmt::format("there are more than {} includes", max_includes));
  context_.report.includes.push_back({path, context_.place_of(at), found.has_value()});
  if (!found) return context_.miss_file(path, at);
  if (std::ranges::find(lexers_, *found, &Lexer::file) != lexers_.end())
    return context_.add(ProblemKind::doubtful, at,
                        fmt::format("{} includes itself, which the game skips", quote(path)));
  push_lexer(context_.text_of(*found), *found, at);
}

void Preprocessor::push_lexer(std::string_view text, std::uint32_t number, Span at) {
  if (lexers_.size() > max_include_depth)
    context_.give_up(at, fmt::format("includes are nested more than {} deep", max_include_depth));
  context_.count_text(text.size(), at);
  lexers_.emplace_back(context_, text, number);
}

}  // namespace d3map::doomscript
