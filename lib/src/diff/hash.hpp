// Hashes that stand for content while two maps are compared. None is stored or shown.
#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <string_view>

#include "d3map/math.hpp"

namespace d3map::diff {

/// Depends on the order of what is added. Sum the values of several where order must not count.
class Hash {
 public:
  Hash& word(std::uint64_t word) {
    state_ = (state_ ^ word) * 0x9e3779b97f4a7c15;
    state_ ^= state_ >> 29;
    state_ *= 0xbf58476d1ce4e5b9;
    state_ ^= state_ >> 32;
    return *this;
  }
  /// Both zeros are the same.
  Hash& number(double number) { return word(std::bit_cast<std::uint64_t>(number + 0.0)); }
  Hash& vector(const Vec3& vector) { return number(vector.x).number(vector.y).number(vector.z); }
  Hash& text(std::string_view text) { return word(std::hash<std::string_view>()(text)); }
  std::uint64_t value() const { return state_; }

 private:
  std::uint64_t state_ = 1;
};

}  // namespace d3map::diff
