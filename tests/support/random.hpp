#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <string>

#include "d3map/math.hpp"

namespace d3map::test {

/// Gives the same values for a seed with any standard library.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::size_t below(std::size_t count) { return engine_() % count; }
  bool one_in(std::size_t count) { return below(count) == 0; }
  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_() >> 11) * 0x1p-53;
  }
  Vec3 point(double reach) { return Vec3{between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }
  Vec3 direction() { return to_axes(angles())[0]; }
  Angles angles() { return {between(-90, 90), between(-180, 180), between(-180, 180)}; }
  template <typename Items>
  auto pick(const Items& items) {
    return items[below(items.size())];
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace d3map::test
