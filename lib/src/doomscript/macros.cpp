#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "doomscript/condition.hpp"
#include "doomscript/limits.hpp"
#include "doomscript/preprocessor.hpp"

namespace d3map::doomscript {
namespace {

bool can_paste(const Token& left, const Token& right) {
  const auto is_fraction = [](const Token& number) {
    return number.text.find_first_of(".e") != std::string_view::npos && !number.text.starts_with("0x");
  };
  if (left.kind == TokenKind::name && right.kind == TokenKind::number) return !is_fraction(right);
  if (left.kind != right.kind) return false;
  if (left.kind == TokenKind::number) return !is_fraction(left) || !is_fraction(right);
  return left.kind == TokenKind::name || left.kind == TokenKind::string;
}

}  // namespace

void Preprocessor::define_all(std::span<const std::string> definitions) {
  for (const std::string& definition : definitions) {
    Lexer lexer(context_, context_.keep(definition, {}), Span::no_file);
    Tokens line;
    for (Token token = lexer.next(); token.kind != TokenKind::end; token = lexer.next()) line.push_back(token);
    define({Span::no_file, 0, 0}, line);
  }
}

std::vector<std::string> Preprocessor::macro_definitions() const {
  std::vector<std::string> definitions;
  definitions.reserve(macros_.size());
  for (const auto& [name, macro] : macros_) {
    std::string& text = definitions.emplace_back(name);
    if (!macro.parameters.empty()) text += fmt::format("({})", fmt::join(macro.parameters, ","));
    for (const Token& token : macro.body) text.append(" ").append(spelling_of(token));
  }
  std::ranges::sort(definitions);
  return definitions;
}

void Preprocessor::define(Span at, std::span<const Token> line) {
  if (line.empty() || line.front().kind != TokenKind::name) {
    context_.syntax_error(at, "#define needs the name of a macro");
    return context_.lose_text();
  }
  const Token& name = line.front();
  Macro macro;
  std::size_t index = 1;
  const auto take = [&](std::string_view mark) {
    const bool is_there = index < line.size() && line[index].text == mark;
    if (is_there) ++index;
    return is_there;
  };
  if (line.size() > 1 && !line[1].follows_blank && take("(") && !take(")")) {
    bool is_sound = true;
    do {
      is_sound = index < line.size() && line[index].kind == TokenKind::name &&
                 macro.parameters.size() < max_macro_parameters &&
                 std::ranges::count(macro.parameters, line[index].text) == 0;
      if (is_sound) macro.parameters.push_back(line[index++].text);
    } while (is_sound && take(","));
    if (!is_sound || !take(")")) {
      context_.syntax_error(line[std::min(index, line.size() - 1)].used,
                            "a macro's parameters must be different names between commas, closed by ')'");
      return context_.lose_text();
    }
  }
  for (Token token : line.subspan(index)) {
    token.lines_crossed = 0;
    token.is_own_macro = token.text == name.text;
    macro.body.push_back(token);
  }
  if (!macro.body.empty() && (macro.body.front().text == "##" || macro.body.back().text == "##"))
    context_.syntax_error(name.used, "'##' cannot start or end a macro");
  macros_.insert_or_assign(name.text, std::move(macro));
}

void Preprocessor::count_tokens(std::size_t count, Span at) {
  tokens_of_macro_ += count;
  tokens_of_all_macros_ += count;
  if (tokens_of_macro_ > max_tokens_of_one_macro)
    context_.give_up(at,
                     fmt::format("this macro expands to more than {} tokens, or without end", max_tokens_of_one_macro));
  if (tokens_of_all_macros_ > max_tokens_of_all_macros)
    context_.give_up(at, fmt::format("macros expand to more than {} tokens in all", max_tokens_of_all_macros));
}

bool Preprocessor::expand(const Token& name) {
  const auto found = macros_.find(name.text);
  if (found == macros_.end()) return false;
  const Macro& macro = found->second;
  const std::vector<Tokens> arguments = read_arguments(name, macro.parameters.size());
  if (arguments.size() != macro.parameters.size()) {
    pending_.push_back(name);
    pending_.back().kind = TokenKind::damaged;
    return true;
  }
  const auto argument_at = [&](std::size_t index) -> const Tokens* {
    if (index == macro.body.size() || macro.body[index].kind != TokenKind::name) return nullptr;
    const auto parameter = std::ranges::find(macro.parameters, macro.body[index].text);
    if (parameter == macro.parameters.end()) return nullptr;
    return &arguments[static_cast<std::size_t>(parameter - macro.parameters.begin())];
  };

  Tokens tokens;
  for (std::size_t index = 0; index < macro.body.size(); ++index) {
    const Tokens* argument = argument_at(index);
    count_tokens(argument != nullptr ? argument->size() + 1 : 1, name.used);
    if (argument != nullptr) {
      tokens.insert(tokens.end(), argument->begin(), argument->end());
      continue;
    }
    Token token = macro.body[index];
    token.used = name.used;
    if (token.text == "#") {
      const Tokens* words = argument_at(index + 1);
      if (words == nullptr) continue;
      ++index;
      std::string text;
      for (const Token& word : *words) {
        context_.count_text(word.text.size(), name.used);
        text += word.text;
      }
      token.kind = TokenKind::string;
      token.text = context_.keep(std::move(text), name.used);
      if (words->size() == 1) token.written = words->front().written;
    }
    tokens.push_back(token);
  }
  for (const Token& token : tokens) context_.count_text(token.text.size(), name.used);
  paste(tokens, name.used);
  if (!tokens.empty()) tokens.front().lines_crossed = std::max(tokens.front().lines_crossed, name.lines_crossed);
  pending_.insert(pending_.end(), tokens.rbegin(), tokens.rend());
  return true;
}

std::vector<Preprocessor::Tokens> Preprocessor::read_arguments(const Token& name, std::size_t count) {
  if (count == 0) return {};
  const Nesting nesting(argument_depth_, context_, name.used);
  if (const Token open = next_raw(); open.text != "(") {
    pending_.push_back(open);
    context_.syntax_error(name.used, fmt::format("the macro {} needs arguments in brackets", quote(name.text)));
    return {};
  }
  // The game drops surplus arguments, and leaves missing ones empty.
  std::vector<Tokens> arguments(count);
  std::size_t index = 0;
  for (std::size_t depth = 1;;) {
    const Token token = next_raw();
    if (token.kind == TokenKind::end) {
      context_.syntax_error(name.used, fmt::format("the arguments of the macro {} are not closed", quote(name.text)));
      return {};
    }
    if (token.text == "(") ++depth;
    if (token.text == ")") --depth;
    if (depth == 0) break;
    if (token.text == "," && depth == 1) {
      ++index;
    } else if ((token.kind != TokenKind::name || !expand(token)) && index < count) {
      arguments[index].push_back(token);
    }
  }
  if (index + 1 != count)
    context_.add(ProblemKind::doubtful, name.used,
                 fmt::format("the macro {} takes {} argument{}, not {}", quote(name.text), count, count == 1 ? "" : "s",
                             index + 1));
  return arguments;
}

void Preprocessor::paste(Tokens& tokens, Span at) {
  std::size_t kept = 0;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    if (tokens[index].text != "##" || kept == 0 || index + 1 == tokens.size()) {
      tokens[kept++] = tokens[index];
      continue;
    }
    Token& left = tokens[kept - 1];
    const Token& right = tokens[++index];
    if (!can_paste(left, right)) {
      context_.syntax_error(at, fmt::format("'##' cannot join {} and {}", quote(left.text), quote(right.text)));
      left.kind = TokenKind::damaged;
    }
    left.text = context_.keep(fmt::format("{}{}", left.text, right.text), at);
    left.written = left.used = at;
  }
  tokens.resize(kept);
}

bool Preprocessor::dollar_directive(const Token& dollar) {
  const Token name = next_raw();
  if (name.kind == TokenKind::end || name.lines_crossed > 0) {
    context_.syntax_error(dollar.used, "'$' needs the name of an entity after it");
  } else if (name.kind == TokenKind::name && (name.text == "evalint" || name.text == "evalfloat")) {
    next_raw();
    push_number(evaluate(name.used, name.text == "evalint", true), name.text == "evalint", name.used);
    return true;
  }
  pending_.push_back(name);
  return false;
}

double Preprocessor::evaluate(Span at, bool as_integer, bool is_bracketed) {
  Tokens tokens;
  std::size_t depth = 1;
  const auto read = [&](Token& token) {
    if (!is_bracketed) return next_on_line(token);
    token = next_raw();
    if (token.is_punctuation("(")) ++depth;
    if (token.is_punctuation(")")) --depth;
    return token.kind != TokenKind::end && depth > 0;
  };
  bool follows_defined = false, is_guess = false;
  for (Token token; read(token);) {
    if (token.kind == TokenKind::name) {
      if (follows_defined) {
        token.text = macros_.contains(token.text) ? "1" : "0";
        follows_defined = false;
      } else if (token.text == "defined") {
        follows_defined = true;
        continue;
      } else if (expand(token)) {
        continue;
      } else {
        const bool is_tolerated = context_.dialect.tolerates_undefined_macros && !is_bracketed;
        if (context_.knows_all_names() && !is_guess)
          context_.add(is_tolerated ? ProblemKind::doubtful : ProblemKind::invalid, token.used,
                       fmt::format("{} is not a macro, so it has no value here", quote(token.text)));
        token.text = "0";
        is_guess = true;
      }
      token.kind = TokenKind::number;
    }
    tokens.push_back(token);
  }
  const Result<double> value = evaluate_condition(tokens, as_integer);
  if (!value && !is_guess) context_.syntax_error(at, "this expression has no value: " + value.error().message);
  // A guess of 0 could pass for a division by zero.
  if (is_bracketed && (is_guess || !value)) return 1;
  return value ? *value : 0;
}

void Preprocessor::push_number(double value, bool as_integer, Span at) {
  Token token;
  token.written = token.used = at;
  token.kind = TokenKind::number;
  token.text = context_.keep(fmt::format("{:.{}f}", std::abs(value), as_integer ? 0 : 2), at);
  pending_.push_back(token);
  if (value >= 0) return;
  token.kind = TokenKind::punctuation;
  token.text = "-";
  pending_.push_back(token);
}

}  // namespace d3map::doomscript
