#include "doomscript/condition.hpp"

#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>

#include "doomscript/context.hpp"
#include "doomscript/lexer.hpp"
#include "doomscript/limits.hpp"

namespace d3map::doomscript {
namespace {

/// C's order, loosest first. It is 0 for what is no binary operator.
int rank_in_condition(std::string_view mark) {
  static constexpr std::pair<std::string_view, int> ranks[] = {
      {"?", 1},  {"||", 2}, {"&&", 3}, {"|", 4},  {"^", 5},  {"&", 6},  {"==", 7}, {"!=", 7}, {"<", 8}, {">", 8},
      {"<=", 8}, {">=", 8}, {"<<", 9}, {">>", 9}, {"+", 10}, {"-", 10}, {"*", 11}, {"/", 11}, {"%", 11}};
  for (const auto& [text, rank] : ranks)
    if (text == mark) return rank;
  return 0;
}

class ConditionReader {
 public:
  ConditionReader(std::span<const Token> tokens, bool as_integer) : rest_(tokens), as_integer_(as_integer) {}

  Result<double> read_all() {
    const double value = read(1, 0);
    if (!rest_.empty()) fail("an operator is missing before " + quote(rest_.front().text));
    if (fault_.message.empty()) return value;
    return fault_;
  }

 private:
  double fail(std::string message) {
    if (fault_.message.empty()) fault_.message = std::move(message);
    rest_ = {};
    return 0;
  }

  bool take(std::string_view mark) {
    if (rest_.empty() || rest_.front().text != mark) return false;
    rest_ = rest_.subspan(1);
    return true;
  }

  double narrowed(double value) const { return as_integer_ ? to_integer(value) : value; }

  double read_operand(std::size_t depth) {
    if (depth > max_nesting) return fail("it is nested too deeply");
    if (take("!")) return read_operand(depth + 1) == 0 ? 1 : 0;
    if (take("~")) return ~to_integer(read_operand(depth + 1));
    if (take("(")) {
      const double value = read(1, depth + 1);
      return take(")") ? value : fail("a ')' is missing");
    }
    const double sign = take("-") ? -1 : 1;
    if (rest_.empty() || rest_.front().kind != TokenKind::number) return fail("a number is missing");
    const double value = number_value(rest_.front().text);
    rest_ = rest_.subspan(1);
    return narrowed(sign * value);
  }

  double read(int loosest, std::size_t depth) {
    double value = read_operand(depth);
    while (!rest_.empty() && rank_in_condition(rest_.front().text) >= loosest) {
      const std::string_view mark = rest_.front().text;
      take(mark);
      const double right = read(rank_in_condition(mark) + 1, depth + 1);
      if (mark == "?") {
        const double otherwise = take(":") ? read(2, depth + 1) : right;
        value = value != 0 ? right : otherwise;
      } else {
        value = narrowed(apply(mark, value, right));
      }
    }
    return value;
  }

  double apply(std::string_view mark, double a, double b) {
    if ((mark == "/" || mark == "%") && b == 0) return fail("it divides by zero");
    const int shift = to_integer(b) & 31;
    if (mark == "<<") return static_cast<int>(static_cast<std::uint32_t>(to_integer(a)) << shift);
    if (mark == ">>") return to_integer(a) >> shift;
    if (mark == "^") return to_integer(a) ^ to_integer(b);
    return calculate(mark, a, b);
  }

  std::span<const Token> rest_;
  bool as_integer_;
  Error fault_;
};

}  // namespace

Result<double> evaluate_condition(std::span<const Token> tokens, bool as_integer) {
  return ConditionReader(tokens, as_integer).read_all();
}

int to_integer(double value) {
  return std::abs(value) <= std::numeric_limits<int>::max() ? static_cast<int>(value) : std::numeric_limits<int>::min();
}

double calculate(std::string_view mark, double a, double b) {
  if (mark == "+") return a + b;
  if (mark == "-") return a - b;
  if (mark == "*") return a * b;
  if (mark == "/") return a / b;
  if (mark == "%") return std::fmod(to_integer(a), to_integer(b));
  if (mark == "&") return to_integer(a) & to_integer(b);
  if (mark == "|") return to_integer(a) | to_integer(b);
  const bool holds = (mark == "&&" && a != 0 && b != 0) || (mark == "||" && (a != 0 || b != 0)) ||
                     (mark == "==" && a == b) || (mark == "!=" && a != b) || (mark == "<" && a < b) ||
                     (mark == ">" && a > b) || (mark == "<=" && a <= b) || (mark == ">=" && a >= b);
  return holds ? 1 : 0;
}

}  // namespace d3map::doomscript
