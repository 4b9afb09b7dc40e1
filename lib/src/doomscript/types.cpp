#include "doomscript/types.hpp"

#include <algorithm>
#include <utility>

#include "doomscript/symbols.hpp"

namespace d3map::doomscript {
namespace {

using enum Kind;

constexpr std::pair<std::string_view, Kind> type_words[] = {
    {"void", none},       {"float", number},  {"vector", vector}, {"string", string},
    {"boolean", boolean}, {"entity", entity}, {"object", object}};

bool is_numeric(Type type) { return type.kind == number || type.kind == boolean; }
bool is_reference(Type type) { return type.kind == entity || type.kind == object; }
bool is_printable(Type type) { return is_numeric(type) || type.kind == vector; }
bool is_either_unknown(Type a, Type b) { return a.is_unknown() || b.is_unknown(); }

struct OperatorRule {
  std::string_view mark;
  Kind left, right, result;
};

/// Besides these, every operator takes two floats and gives one. A compound assignment gives its right side.
constexpr OperatorRule operator_rules[] = {
    {"+", vector, vector, vector},  {"+", string, string, string},  {"+", string, number, string},
    {"+", number, string, string},  {"+", string, vector, string},  {"+", vector, string, string},
    {"-", vector, vector, vector},  {"*", vector, vector, number},  {"*", number, vector, vector},
    {"*", vector, number, vector},  {"+=", vector, vector, vector}, {"-=", vector, vector, vector},
    {"*=", vector, number, number}, {"/=", vector, number, number}};

}  // namespace

std::optional<Type> built_in_type(std::string_view word) {
  for (const auto& [text, kind] : type_words)
    if (text == word) return Type{kind};
  return std::nullopt;
}

Type type_of_letter(std::string_view letter) {
  if (letter == "f") return {number};
  if (letter == "v") return {vector};
  if (letter == "s") return {string};
  return {letter == "e" ? entity : none};
}

std::string_view name_of(Type type) {
  if (type.object != nullptr) return type.object->name;
  for (const auto& [text, kind] : type_words)
    if (kind == type.kind) return text;
  return {};
}

std::string describe(Type type) {
  if (type.is_unknown()) return "a value";
  if (type.kind == none) return "void";
  if (type.kind == function) return "a function";
  if (type.object != nullptr) return "an object of type " + type.object->name;
  return (is_reference(type) ? "an " : "a ") + std::string(name_of(type));
}

bool can_assign(Type target, Type value) {
  if (is_either_unknown(target, value)) return true;
  if (target.kind == string) return value.kind == string || is_printable(value);
  if (target.kind == vector) return value.kind == vector;
  return (is_numeric(target) && is_numeric(value)) || (is_reference(target) && is_reference(value));
}

bool can_assign_to_field(Type field, Type value) {
  return can_assign(field, value) && !(field.kind == entity && value.kind == object);
}

bool can_initialise(Type variable, Type value) {
  if (variable.kind != object || value.kind != object) return can_assign(variable, value);
  for (const Symbol* type = value.object; type != nullptr; type = type->type.object)
    if (type == variable.object || type->type.is_unknown()) return true;
  return variable.object == nullptr;
}

bool can_pass(Type parameter, Type value) {
  if (parameter.kind == object && value.kind == entity) return false;
  return parameter.kind == value.kind || can_assign(parameter, value);
}

bool can_return(Type result, Type value) {
  // The game looks for an assignment of the result to the value, which is the wrong way round.
  const Type& target = value;
  const Type& source = result;
  return result.kind == value.kind || can_assign(target, source);
}

int level_of_operator(std::string_view mark) {
  if (mark.empty() || mark.size() > 2) return 0;
  const bool is_arithmetic = std::string_view("*/%&|+-").find(mark[0]) != std::string_view::npos;
  if (mark.size() == 1) {
    if (is_arithmetic) return mark == "+" || mark == "-" ? product_level + 1 : product_level;
    if (mark == "=") return assignment_level;
    return mark == "<" || mark == ">" ? comparison_level : 0;
  }
  if (mark == "&&" || mark == "||") return logic_level;
  if (is_arithmetic) return mark[1] == '=' ? assignment_level : 0;
  return mark == "==" || mark == "!=" || mark == "<=" || mark == ">=" ? comparison_level : 0;
}

std::optional<Type> result_of(std::string_view mark, Type left, Type right) {
  const int level = level_of_operator(mark);
  const Type truth{number};
  if (is_either_unknown(left, right)) return level == comparison_level || level == logic_level ? truth : Type{};
  if (left.kind == number && right.kind == number) return left;
  if (level == logic_level && is_numeric(left) && is_numeric(right)) return truth;
  if (mark == "==" || mark == "!=") {
    if (is_reference(left) && is_reference(right)) return truth;
    if (left == right && (left.kind == vector || left.kind == string)) return truth;
  }
  for (const OperatorRule& rule : operator_rules)
    if (rule.mark == mark && rule.left == left.kind && rule.right == right.kind) return Type{rule.result};
  return std::nullopt;
}

}  // namespace d3map::doomscript
