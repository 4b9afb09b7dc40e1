// Numbers as they are written in a map's geometry. The text must be padded as base::Bytes pads it.
#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "d3map/math.hpp"

namespace d3map::scene {

enum class Spelling {
  ordinary,
  /// Octal, hexadecimal or binary, which editors read as something else. The value is the engine's.
  other_base,
  /// Clear to a person but an error to the engine, such as `+1`, `1E3` or `08`.
  refused,
  /// An integer that overflows the engine's 32 bits. The value is the written one.
  wraps,
  /// Not a finite number.
  invalid,
};

struct Literal {
  Spelling spelling = Spelling::invalid;
  double value = 0;
  const char* end = nullptr;
};

/// Reads the number that starts at `at`, in a text that ends in a zero byte.
Literal read_literal(const char* at);

/// The float that the engine makes of a valid number. Its conversion is not correctly rounded.
float engine_float(std::string_view literal);
/// False for nearly every value: then engine_float() is just the nearest float.
inline bool engine_may_round_otherwise(double value) {
  // The engine's sum is within a few dozen units of the last place, so it can only round to another float if the value
  // lies next to the middle between two.
  constexpr std::uint64_t dropped_bits = (1U << 29) - 1, middle = 1U << 28, margin = 1024;
  const double size = std::abs(value);
  const bool near_tie = (std::bit_cast<std::uint64_t>(value) & dropped_bits) - (middle - margin) <= 2 * margin;
  return near_tie || size > 1e9 || (size < 1e-30 && size > 0);
}

/// If a comment starts at `at`, the byte after it (a line end is not part of it); else `at`. Null if it is unclosed.
const char* skip_comment(const char* at);

/// Reads the numbers of a primitive whose syntax has been checked, passing over brackets and comments.
/// It must not be run across a material's name.
class NumberReader {
 public:
  explicit NumberReader(const char* at) : begin_(at), end_(at) {}

  double next();
  void next(std::span<double> values);
  /// As engine_float() gives it.
  float next_as_engine();
  Vec2 next_vec2() { return Vec2{next(), next()}; }
  Vec3 next_vec3() { return Vec3{next(), next(), next()}; }
  void skip(std::size_t count);
  /// The number last read or skipped.
  std::string_view last() const { return {begin_, end_}; }

 private:
  const char* begin_;
  const char* end_;
};

}  // namespace d3map::scene
