#include "scene/literal.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "base/text.hpp"
#include "base/word_scan.hpp"

namespace d3map::scene {
namespace {

using base::is_digit;

const char* skip_digits(const char* at) {
  while (is_digit(*at)) ++at;
  return at;
}

int digit_value(char c) { return is_digit(c) ? c - '0' : base::is_letter(c) ? base::to_lower(c) - 'a' + 10 : 99; }

Literal read_in_base(const char* at, int radix) {
  std::uint32_t value = 0;
  const char* end = at;
  for (; digit_value(*end) < radix; ++end)
    value = value * static_cast<std::uint32_t>(radix) + static_cast<std::uint32_t>(digit_value(*end));
  return {end == at ? Spelling::invalid : Spelling::other_base, static_cast<double>(value), end};
}

Literal read_unsigned(const char* at) {
  if (at[0] == '0' && base::to_lower(at[1]) == 'x') return read_in_base(at + 2, 16);
  if (at[0] == '0' && base::to_lower(at[1]) == 'b') return read_in_base(at + 2, 2);

  const char* const integer_end = skip_digits(at);
  const char* end = *integer_end == '.' ? skip_digits(integer_end + 1) : integer_end;
  if (integer_end == at && end - at < 2) return {};
  bool refused = false;
  if (base::to_lower(*end) == 'e') {
    const char* const digits = end + (end[1] == '-' || end[1] == '+' ? 2 : 1);
    if (!is_digit(*digits)) return {};
    refused = *end == 'E';
    end = skip_digits(digits);
  }
  double value = 0;
  fast_float::from_chars(at, end, value);
  if (!std::isfinite(static_cast<float>(value))) return {};

  // After a leading zero the engine expects a dot or octal digits, and starts a new token at anything else.
  if (at[0] == '0' && at[1] != '.' && end > at + 1) {
    const Literal octal = read_in_base(at, 8);
    if (octal.end != end) return {Spelling::refused, value, end};
    return octal.value == value ? Literal{Spelling::ordinary, value, end} : octal;
  }
  const bool wraps = end == integer_end && value > 4294967295.0;
  return {refused ? Spelling::refused : wraps ? Spelling::wraps : Spelling::ordinary, value, end};
}

bool is_suffix(char c) { return base::to_lower(c) == 'f' || base::to_lower(c) == 'l' || base::to_lower(c) == 'u'; }

/// The engine takes one `f` or `l` after a number with a dot or an exponent, and `l` and `u` after an integer.
bool takes_suffix(std::string_view number, std::string_view suffix) {
  const bool is_integer =
      number.find_first_of(".e") == std::string_view::npos || base::starts_ignoring_case(number, "0x");
  if (is_integer) return suffix.find_first_of("fF") == std::string_view::npos;
  return suffix.size() == 1 && base::to_lower(suffix[0]) != 'u';
}

[[gnu::always_inline]] inline const char* start_of_number(const char* at) {
  constexpr std::uint64_t starters =
      std::uint64_t{0x3FF} << '0' | std::uint64_t{1} << '-' | std::uint64_t{1} << '.' | std::uint64_t{1} << '+';
  const auto starts = [](char c) { return static_cast<unsigned char>(c) < 64 && (starters >> c & 1) != 0; };
  if (*at == ' ' || *at == '(') at += at[1] == ' ' ? 2 : 1;
  while (!starts(*at)) at = *at == '/' || *at == ';' ? skip_comment(at) : at + 1;
  return at;
}

[[gnu::always_inline]] inline double convert(const char* begin, const char*& after) {
  const bool negative = *begin == '-';
  const char* const digits = begin + (negative ? 1 : 0);
  // Most normals are made of 0, 1 and -1.
  std::uint64_t mantissa = static_cast<unsigned char>(*digits) - std::uint64_t{'0'};
  static constexpr std::array signs{1.0, -1.0};
  if (digits[1] == ' ' && mantissa < 10) {
    after = digits + 1;
    return static_cast<int>(mantissa) * signs[negative ? 1 : 0];
  }

  mantissa = 0;
  const char* const dot = base::take_digits(digits, mantissa);
  const char* const end = *dot == '.' ? base::take_digits(dot + 1, mantissa) : dot;
  if (*end != ' ' || dot == digits || (*digits == '0' && dot != digits + 1) || end - digits > 19 ||
      mantissa >> 53 != 0) {
    const Literal literal = read_literal(begin);
    after = literal.end;
    return literal.value;
  }
  // The mantissa and its power of ten are exact in doubles, so one division rounds correctly.
  static constexpr std::array<double, 19> divisors{1,   1,    1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7, 1e8,
                                                   1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17};
  after = end;
  return static_cast<double>(static_cast<std::int64_t>(mantissa)) / divisors[static_cast<std::size_t>(end - dot)] *
         signs[negative ? 1 : 0];
}

}  // namespace

Literal read_literal(const char* at) {
  const char sign = *at;
  if (sign == '-' || sign == '+') ++at;
  if (sign == '-')
    while (*at == ' ' || *at == '\t') ++at;
  Literal literal = read_unsigned(at);
  if (literal.spelling == Spelling::invalid) return literal;
  const char* const digits_end = literal.end;
  for (int i = 0; i < 2 && is_suffix(*literal.end); ++i) ++literal.end;
  if (literal.end != digits_end && !takes_suffix({at, digits_end}, {digits_end, literal.end}))
    literal.spelling = Spelling::refused;
  if (sign == '-') literal.value = -literal.value;
  if (sign == '+') literal.spelling = Spelling::refused;
  return literal;
}

float engine_float(std::string_view literal) {
  const bool negative = literal.front() == '-';
  const char* at = literal.data() + (negative ? 1 : 0);
  if (!is_digit(*at) || (at[0] == '0' && at[1] != '.' && at + 1 != literal.data() + literal.size()))
    return static_cast<float>(read_literal(literal.data()).value);

  double value = 0;
  std::uint32_t integer = 0;
  for (; is_digit(*at); ++at) {
    value = value * 10 + (*at - '0');
    integer = integer * 10 + static_cast<std::uint32_t>(*at - '0');
  }
  if (*at != '.' && base::to_lower(*at) != 'e') value = integer;
  if (*at == '.')
    for (double weight = 0.1; is_digit(*++at); weight *= 0.1) value += (*at - '0') * weight;
  if (base::to_lower(*at) == 'e') {
    const bool divide = at[1] == '-';
    int exponent = 0;
    for (at += is_digit(at[1]) ? 1 : 2; is_digit(*at); ++at) exponent = std::min(exponent * 10 + (*at - '0'), 400);
    double power = 1;
    for (int i = 0; i < exponent; ++i) power *= 10;
    value = divide ? value / power : value * power;
  }
  return static_cast<float>(negative ? -value : value);
}

const char* skip_comment(const char* at) {
  if (at[0] == ';' || (at[0] == '/' && at[1] == '/')) {
    do {
      at = base::find_or_control(at + 1, '\n');
    } while (*at != '\n' && *at != '\r' && *at != '\0');
    return at;
  }
  if (at[0] != '/' || at[1] != '*') return at;
  // The engine lets the opening star close the comment too: `/*/` is whole.
  const char* const close = std::strstr(at + 1, "*/");
  return close == nullptr ? nullptr : close + 2;
}

double NumberReader::next() {
  begin_ = start_of_number(end_);
  return convert(begin_, end_);
}

void NumberReader::next(std::span<double> values) {
  const char *begin = begin_, *end = end_;
  for (double& value : values) {
    begin = start_of_number(end);
    value = convert(begin, end);
  }
  begin_ = begin;
  end_ = end;
}

float NumberReader::next_as_engine() {
  const double value = next();
  return engine_may_round_otherwise(value) ? engine_float(last()) : static_cast<float>(value);
}

void NumberReader::skip(std::size_t count) {
  for (; count > 0; --count) {
    begin_ = start_of_number(end_);
    std::uint64_t ignored = 0;
    end_ = base::take_digits(begin_ + 1, ignored);
    if (*end_ == '.') end_ = base::take_digits(end_ + 1, ignored);
    if (*end_ != ' ' || !is_digit(end_[-1])) end_ = read_literal(begin_).end;
  }
}

}  // namespace d3map::scene
