// Integers in few characters, in the base-64 VLQ form of source maps. page/packed.js reads them.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

#include "d3map/math.hpp"

namespace d3map::report {

/// Fine coordinates are multiples of 1/32 unit, which shows the narrowest gaps that a player notices.
inline constexpr double fine_steps_per_unit = 32;

class PackedNumbers {
 public:
  /// A point in steps of a grid.
  using Steps = std::array<std::int64_t, 3>;

  void add(std::int64_t value) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    auto bits = static_cast<std::size_t>(value < 0 ? -2 * value + 1 : 2 * value);
    for (; bits >= 32; bits /= 32) text += digits[32 + bits % 32];
    text += digits[bits];
  }

  /// Adds the change from `last`, which becomes the value.
  void add_change(std::int64_t& last, std::int64_t value) {
    add(value - last);
    last = value;
  }

  void add_change(Steps& last, const Vec3& steps) {
    for (std::size_t axis = 0; axis < 3; ++axis) add_change(last[axis], std::llround(steps[static_cast<int>(axis)]));
  }

  std::string text;
};

}  // namespace d3map::report
