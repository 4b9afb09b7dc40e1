#include "base/numbers.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <limits>

#include "base/text.hpp"

namespace d3map::base {

std::size_t take_numbers(std::string_view& text, std::span<double> values) {
  std::size_t count = 0;
  for (; count < values.size(); ++count) {
    const char *at = text.data(), *end = at + text.size();
    while (at != end && is_blank(*at)) ++at;
    if (end - at > 1 && at[0] == '+' && at[1] != '-') ++at;
    double value = 0;
    const auto parsed = fast_float::from_chars(at, end, value);
    if (parsed.ec == std::errc::invalid_argument || !std::isfinite(value)) break;
    values[count] = value;
    text = {parsed.ptr, end};
  }
  return count;
}

double leading_number(std::string_view text) {
  double value = 0;
  take_numbers(text, {&value, 1});
  return value;
}

int leading_integer(std::string_view text) {
  text = trim(text);
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  std::int64_t value = 0;
  for (; !text.empty() && is_digit(text.front()); text.remove_prefix(1))
    value = std::min<std::int64_t>(10 * value + (text.front() - '0'), std::numeric_limits<int>::max());
  return static_cast<int>(negative ? -value : value);
}

std::optional<double> whole_number(std::string_view text) {
  double value = 0;
  if (take_numbers(text, {&value, 1}) == 0 || !trim(text).empty()) return std::nullopt;
  return value;
}

bool is_list_of_numbers(std::string_view text) {
  double value = 0;
  text = trim(text);
  while (take_numbers(text, {&value, 1}) == 1) {
    if (text.empty()) return true;
    if (!is_blank(text.front())) break;
  }
  return false;
}

void append_number(std::string& text, double value) {
  std::array<char, 40> digits{};
  char *const begin = digits.data(), *const limit = begin + digits.size();
  const double size = std::abs(value);
  if (size >= 1 && size < 1e9 && value == static_cast<int>(value)) {
    text += std::string_view(begin, std::to_chars(begin, limit, static_cast<int>(value)).ptr);
    return;
  }
  // The engine reads plain integers into 32 bits, so large values need an exponent.
  const bool plain = size == 0 || (size >= 1e-6 && size < 1e9);
  text += std::string_view(
      begin, std::to_chars(begin, limit, value, plain ? std::chars_format::fixed : std::chars_format::scientific).ptr);
}

std::string format_number(double value) {
  std::string text;
  append_number(text, value);
  return text;
}

double rounded(double value, int decimals) {
  if (!(std::abs(value) < 1e12)) return value;
  if (value == static_cast<double>(static_cast<std::int64_t>(value))) return value + 0.0;
  static constexpr std::array powers{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
  const auto listed = static_cast<std::size_t>(std::clamp(decimals, 0, 9));
  double scale = powers[listed];
  for (int i = 9; i < decimals; ++i) scale *= 10;
  const double scaled = value * scale;
  if (!(std::abs(scaled) < 0x1p52)) return scaled / scale;
  // As std::round, without the call. The addend is the last double below a half.
  return static_cast<double>(static_cast<std::int64_t>(scaled + std::copysign(0x1.fffffffffffffp-2, scaled))) / scale;
}

}  // namespace d3map::base
