#include "mesh/stage_expression.hpp"

#include <array>
#include <cmath>
#include <string>

#include "base/numbers.hpp"
#include "base/text.hpp"

namespace d3map::mesh {
namespace {

/// From those that bind most. Within a level the engine groups from the right.
constexpr std::array<std::string_view, 4> operator_levels{" * / % ", " + - ", " > >= < <= == != ", " && || "};

double operate(std::string_view sign, double a, double b) {
  if (sign == "*") return a * b;
  if (sign == "/") return b != 0 ? a / b : 0;
  if (sign == "%") return std::trunc(b) != 0 ? std::fmod(std::trunc(a), std::trunc(b)) : 0;
  if (sign == "+") return a + b;
  if (sign == "-") return a - b;
  if (sign == "&&") return a != 0 && b != 0 ? 1 : 0;
  if (sign == "||") return a != 0 || b != 0 ? 1 : 0;
  if (sign == "!=") return a != b ? 1 : 0;
  return (sign.ends_with('=') && a == b) || (sign.starts_with('>') && a > b) || (sign.starts_with('<') && a < b) ? 1
                                                                                                                 : 0;
}

class ExpressionReader {
 public:
  explicit ExpressionReader(assets::Lexer& lexer) : lexer_(lexer) {}

  StageValue read() {
    const double number = expression(operator_levels.size());
    value_.number = std::abs(number) < 1e9 ? number : 0;
    return value_;
  }

 private:
  double expression(std::size_t level) {
    if (level == 0) return term();
    const double left = expression(level - 1);
    const std::string sign = take_operator(operator_levels[level - 1]);
    return sign.empty() ? left : operate(sign, left, expression(level));
  }

  /// The lexer gives each character of an operator by itself.
  std::string take_operator(std::string_view among) {
    assets::Lexer ahead = lexer_;
    const assets::Token first = ahead.next();
    if (first.kind != assets::TokenKind::punctuation || terms_left_ == 0) return {};
    std::string sign(first.text);
    if (const assets::Token second = ahead.peek();
        second.at == first.at + 1 && (second.is('=') || second.is('&') || second.is('|')))
      sign += ahead.next().text;
    if (among.find(' ' + sign + ' ') == std::string_view::npos) return {};
    lexer_ = ahead;
    return sign;
  }

  double term() {
    if (terms_left_ == 0 || !lexer_.peek() || lexer_.peek().is_brace()) return 0;
    --terms_left_;
    const assets::Token token = lexer_.next();
    if (token.is('-')) return -term();
    if (token.is('(')) return enclosed(')');
    if (lexer_.accept('[')) {
      enclosed(']');
      value_.guessed = true;
      return 1;
    }
    value_.moves |= token.is("time") || token.is("sound");
    value_.tinted |= token.is("parm0") || token.is("parm1") || token.is("parm2");
    for (const std::string_view one : {"parm0", "parm1", "parm2", "parm3", "sound", "fragmentPrograms"})
      if (token.is(one)) return 1;
    return base::leading_number(token.text);
  }

  double enclosed(char closing) {
    const double number = expression(operator_levels.size());
    lexer_.accept(closing);
    return number;
  }

  assets::Lexer& lexer_;
  StageValue value_;
  /// Bounds the recursion.
  std::size_t terms_left_ = 64;
};

}  // namespace

StageValue read_stage_value(assets::Lexer& lexer) { return ExpressionReader(lexer).read(); }

}  // namespace d3map::mesh
