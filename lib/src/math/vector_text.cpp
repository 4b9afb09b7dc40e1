#include "math/vector_text.hpp"

#include <array>

#include "base/numbers.hpp"

namespace d3map::math {

Vec3 parse_vector(std::string_view text) {
  std::array<double, 3> v{};
  base::take_numbers(text, v);
  return {v[0], v[1], v[2]};
}

Mat3 parse_rotation(std::string_view text) {
  std::array<double, 9> m{1, 0, 0, 0, 1, 0, 0, 0, 1};
  base::take_numbers(text, m);
  return {m[0], m[1], m[2], m[3], m[4], m[5], m[6], m[7], m[8]};
}

std::string format_vector(const Vec3& vector) {
  std::string text;
  for (int axis = 0; axis < 3; ++axis) {
    if (axis > 0) text += ' ';
    base::append_number(text, vector[axis] + 0.0);
  }
  return text;
}

std::string format_rotation(const Mat3& axes) {
  return format_vector(axes[0]) + ' ' + format_vector(axes[1]) + ' ' + format_vector(axes[2]);
}

std::string format_position(const Vec3& position, int decimals) {
  return format_vector(
      {base::rounded(position.x, decimals), base::rounded(position.y, decimals), base::rounded(position.z, decimals)});
}

}  // namespace d3map::math
