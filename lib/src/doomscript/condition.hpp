#pragma once

#include <span>

#include "d3map/result.hpp"
#include "doomscript/token.hpp"

namespace d3map::doomscript {

/// The value of an expression of `#if`, `$evalint` or `$evalfloat`, given as numbers and punctuation.
Result<double> evaluate_condition(std::span<const Token> tokens, bool as_integer);

/// The game's conversion of a float for `%`, `&`, `|` and `int`, made safe for any value.
int to_integer(double value);

/// The result of a binary operator that scripts and conditions share. A divisor must not be zero.
double calculate(std::string_view mark, double a, double b);

}  // namespace d3map::doomscript
