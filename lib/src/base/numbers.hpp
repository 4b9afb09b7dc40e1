// Numbers in key values and declarations, read as the engine's atof, atoi and sscanf do in the C locale.
// Infinities and NaN count as not being numbers.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace d3map::base {

/// Fills `values` from the start of `text` up to the first thing that is no number, and removes what it read.
/// Returns how many were read; the others keep their values.
std::size_t take_numbers(std::string_view& text, std::span<double> values);

/// The number at the start of the text, else 0.
double leading_number(std::string_view text);
int leading_integer(std::string_view text);

/// A number with nothing but blanks around it.
std::optional<double> whole_number(std::string_view text);
bool is_list_of_numbers(std::string_view text);

/// The shortest spelling that reads back as `value` and that every engine accepts. Keeps the sign of -0.
void append_number(std::string& text, double value);
std::string format_number(double value);

/// For people and for JSON: rounded to `decimals`, without a negative zero.
double rounded(double value, int decimals = 3);

}  // namespace d3map::base
