#include <fmt/format.h>

#include "doomscript/condition.hpp"
#include "doomscript/parser.hpp"

namespace d3map::doomscript {
namespace {

std::string_view hint_for_operands(std::string_view mark, Type left, Type right) {
  const auto has = [&](Kind kind) { return left.kind == kind || right.kind == kind; };
  if (mark == "+=" && left.kind == Kind::string) return "; write a = a + b";
  if (mark == "/" && left.kind == Kind::vector) return "; multiply by 1 / x";
  if ((mark == "==" || mark == "!=") && has(Kind::boolean)) return "; test the boolean alone, or with '!'";
  if (level_of_operator(mark) == logic_level && has(Kind::entity)) return "; compare the entity with $null_entity";
  if (mark == "+" && has(Kind::entity) && has(Kind::string)) return "; use getName()";
  return {};
}

/// The game works in single precision. What a float cannot hold is not followed further.
std::optional<float> as_constant(double value) {
  constexpr double largest = 1e38;
  if (value > -largest && value < largest) return static_cast<float>(value);
  return std::nullopt;
}

}  // namespace

Parser::Value Parser::expression(int loosest) {
  const Nesting nesting(depth_, context_, cursor_.token().used);
  Value value = postfix();
  if (cursor_.is("(")) value = call(value, Token(cursor_.previous()));
  for (;;) {
    if (cursor_.token().is_punctuation("."))
      cursor_.fail(cursor_.token().used, "the game allows no '.' after this; store the result in a variable first");
    const int level = cursor_.token().kind == TokenKind::punctuation ? level_of_operator(cursor_.token().text) : 0;
    if (level == 0 || level > loosest) return value;
    const Token mark = cursor_.advance();
    check_grouping(value, mark);
    value = binary(value, mark, expression(level == assignment_level ? level : level - 1));
  }
}

void Parser::check_grouping(const Value& left, const Token& mark) {
  if (level_of_operator(mark.text) != logic_level) return;
  if (level_of_operator(left.last_operator) == assignment_level) {
    context_.add(ProblemKind::trap, mark.used,
                 fmt::format("the game reads 'x {0} a {1} b' as '(x {0} a) {1} b'; put brackets around the value",
                             left.last_operator, mark.text));
  } else if (left.last_operator == "||" && mark.text == "&&") {
    context_.add(ProblemKind::trap, mark.used, "the game reads 'a || b && c' as '(a || b) && c'; add brackets");
  }
}

Parser::Value Parser::binary(const Value& left, const Token& mark, const Value& right) {
  const bool is_assignment = level_of_operator(mark.text) == assignment_level;
  // An assignment gives its right side as it is.
  Value result = is_assignment ? Value{right.type, right.symbol, right.constant} : Value{};
  result.last_operator = mark.text;
  if (mark.text == "=") {
    if (!(left.is_field ? can_assign_to_field(left.type, right.type) : can_assign(left.type, right.type)))
      context_.type_error(mark.used, fmt::format("{} cannot be assigned to {}{}", describe(right.type),
                                                 left.is_field ? "a field that is " : "", describe(left.type)));
    return result;
  }
  if (is_assignment && left.is_field) {
    context_.type_error(mark.used,
                        fmt::format("{} does not work on a field; write a = a {} b", quote(mark.text), mark.text[0]));
    return result;
  }
  const std::optional<Type> type = result_of(mark.text, left.type, right.type);
  if (!type) {
    context_.type_error(mark.used,
                        fmt::format("{} does not work on {} and {}{}", quote(mark.text), describe(left.type),
                                    describe(right.type), hint_for_operands(mark.text, left.type, right.type)));
    return {};
  }
  result.type = *type;
  result.constant.reset();
  if (!left.constant || !right.constant) return result;
  const std::string_view operation = is_assignment ? mark.text.substr(0, 1) : mark.text;
  if ((operation == "/" && *right.constant == 0) || (operation == "%" && to_integer(*right.constant) == 0)) {
    context_.type_error(mark.used, "this divides a constant by zero");
  } else {
    result.constant = as_constant(calculate(operation, *left.constant, *right.constant));
  }
  return result;
}

Parser::Value Parser::postfix() {
  Value value = term();
  while (cursor_.token().is_punctuation(".")) {
    cursor_.advance();
    value = member_of(value);
  }
  // The game does not look at the type here.
  if (cursor_.token().is_punctuation("++") || cursor_.token().is_punctuation("--")) {
    cursor_.advance();
    return {.type = value.type, .symbol = value.symbol};
  }
  return value;
}

Parser::Value Parser::term() {
  const Token& token = cursor_.token();
  if (cursor_.take("int")) {
    cursor_.expect("(");
    const Span at = cursor_.token().used;
    const Value value = expression(call_level);
    if (level_of_operator(cursor_.token().text) != 0)
      cursor_.fail(cursor_.token().used,
                   "int() takes only a name or a call; write int((a * b)) with two pairs of brackets");
    if (!value.type.is_unknown() && value.type.kind != Kind::number)
      context_.type_error(at, fmt::format("int() needs a float, not {}", describe(value.type)));
    cursor_.expect(")");
    return {.type = {Kind::number},
            .constant = value.constant ? as_constant(to_integer(*value.constant)) : std::nullopt};
  }
  if (cursor_.is("thread")) return thread_call();
  if (token.is_literal()) return literal();
  if (token.kind == TokenKind::name) return named_value();
  if (cursor_.is("-") || cursor_.is("!") || cursor_.is("~")) return unary();
  if (!cursor_.take("(")) cursor_.fail_expecting("a value");
  Value value = expression();
  cursor_.expect(")");
  value.last_operator = {};
  value.may_be_macro = false;
  return value;
}

Parser::Value Parser::literal() {
  const Token token = cursor_.advance();
  if (token.kind == TokenKind::number)
    return {.type = {Kind::number}, .constant = as_constant(number_value(token.text))};
  if (token.kind == TokenKind::vector) return {.type = {Kind::vector}};
  if (token.kind == TokenKind::entity) return {.type = {Kind::entity}};
  // A name in capitals beside a string may be a macro for another, which the game would join to it.
  const auto continues_string = [&](const Token& next) {
    return next.kind == TokenKind::string || (next.kind == TokenKind::name && is_in_capitals(next.text));
  };
  while (!context_.knows_all_names() && continues_string(cursor_.token())) cursor_.advance();
  return {.type = {Kind::string}};
}

Parser::Value Parser::unary() {
  const Token mark = cursor_.advance();
  const bool is_minus = mark.text == "-";
  const bool is_signed_literal =
      is_minus && (cursor_.token().kind == TokenKind::number || cursor_.token().kind == TokenKind::vector);
  const Value operand = is_signed_literal ? literal() : expression(comparison_level);

  // Negating a product or a quotient gives the same as negating its first factor.
  const std::string_view inner = operand.last_operator;
  const bool is_harmless = is_minus && (inner == "*" || inner == "/" || inner == "%");
  if (!inner.empty() && !is_harmless)
    context_.add(ProblemKind::trap, mark.used,
                 fmt::format("the game reads '{0}a {1} b' as '{0}(a {1} b)'; add brackets to say which is meant",
                             mark.text, inner));

  const Kind kind = operand.type.kind;
  const bool is_not = mark.text == "!";
  const bool fits = is_not ? kind != Kind::none && kind != Kind::function
                           : kind == Kind::unknown || kind == Kind::number || (is_minus && kind == Kind::vector);
  if (!fits) {
    context_.type_error(mark.used, fmt::format("{} does not work on {}", quote(mark.text), describe(operand.type)));
    return {};
  }
  Value result{.type = is_not ? Type{Kind::number} : operand.type};
  if (operand.constant && is_minus) result.constant = -*operand.constant;
  if (operand.constant && is_not) result.constant = *operand.constant == 0 ? 1.0F : 0.0F;
  return result;
}

Parser::Value Parser::thread_call() {
  const Token word = cursor_.advance();
  awaits_thread_call_ = true;
  expression(call_level);
  if (awaits_thread_call_) context_.syntax_error(word.used, "'thread' must be followed by the call of a function");
  awaits_thread_call_ = false;
  return {.type = {Kind::number}};
}

}  // namespace d3map::doomscript
