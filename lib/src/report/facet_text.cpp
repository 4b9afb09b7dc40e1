#include "report/facet_text.hpp"

#include <array>
#include <cmath>
#include <string_view>

namespace d3map::report {
namespace {

void append_integer(std::string& text, std::int64_t value) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  auto bits = static_cast<std::size_t>(value < 0 ? -2 * value + 1 : 2 * value);
  for (; bits >= 32; bits /= 32) text += digits[32 + bits % 32];
  text += digits[bits];
}

void append_change(std::string& text, std::int64_t& last, std::int64_t value) {
  append_integer(text, value - last);
  last = value;
}

}  // namespace

std::string facet_text(const FloorPlan& plan) {
  std::string text;
  std::int64_t area = 0;
  std::array<std::int64_t, 3> last{};
  for (const Facet& facet : plan.facets) {
    append_integer(text, std::int64_t{facet.point_count} * 8 + (facet.overhead ? 4 : 0) + static_cast<int>(facet.kind));
    append_change(text, area, facet.area ? std::int64_t{*facet.area} : -1);
    for (const Vec3& point : plan.polygon(facet))
      for (std::size_t axis = 0; axis < 3; ++axis)
        append_change(text, last[axis], std::llround(point[static_cast<int>(axis)]));
  }
  return text;
}

}  // namespace d3map::report
