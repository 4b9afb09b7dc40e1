#include "base/vector_text.hpp"

#include <array>

#include "base/numbers.hpp"

namespace d3map::base {

Vec3 parse_vector(std::string_view text) {
  std::array<double, 3> v{};
  take_numbers(text, v);
  return {v[0], v[1], v[2]};
}

Mat3 parse_rotation(std::string_view text) {
  std::array<double, 9> m{1, 0, 0, 0, 1, 0, 0, 0, 1};
  take_numbers(text, m);
  return {m[0], m[1], m[2], m[3], m[4], m[5], m[6], m[7], m[8]};
}

std::string format_vector(const Vec3& vector) {
  std::string text;
  for (int axis = 0; axis < 3; ++axis) {
    if (axis > 0) text += ' ';
    append_number(text, vector[axis] + 0.0);
  }
  return text;
}

std::string format_rotation(const Mat3& axes) {
  return format_vector(axes[0]) + ' ' + format_vector(axes[1]) + ' ' + format_vector(axes[2]);
}

std::string format_position(const Vec3& position, int decimals) {
  return format_vector({rounded(position.x, decimals), rounded(position.y, decimals), rounded(position.z, decimals)});
}

Box rounded_outward(const Box& box) {
  constexpr double noise = 1e-3;
  if (box.empty()) return box;
  return {glm::floor(box.min * 1000.0 + noise) / 1000.0 + 0.0, glm::ceil(box.max * 1000.0 - noise) / 1000.0 + 0.0};
}

bool fits_floats(const Vec3& numbers) {
  constexpr double most = std::numeric_limits<float>::max();
  return std::abs(numbers.x) <= most && std::abs(numbers.y) <= most && std::abs(numbers.z) <= most;
}

}  // namespace d3map::base
