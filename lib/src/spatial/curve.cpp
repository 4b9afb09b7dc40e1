#include "spatial/curve.hpp"

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "base/text.hpp"

namespace d3map::spatial {
namespace {

constexpr std::size_t steps_per_span = 128;

Vec3 value_at(const std::array<Vec3, 4>& span, double u) {
  return span[0] + u * (span[1] + u * (span[2] + u * span[3]));
}

/// `N ( x y z x y z ... )`
std::vector<Vec3> parse_points(std::string_view text) {
  const int count = base::leading_integer(text);
  const std::size_t open = text.find('(');
  text.remove_prefix(open == std::string_view::npos ? text.size() : open + 1);
  std::vector<Vec3> points;
  for (std::array<double, 3> xyz{}; std::ssize(points) < count && base::take_numbers(text, xyz) == 3;)
    points.emplace_back(xyz[0], xyz[1], xyz[2]);
  return points;
}

}  // namespace

Curve::Curve(Kind kind, const std::vector<Vec3>& points) {
  const std::size_t last = points.size() - 1;
  for (std::size_t i = 0; i < std::max<std::size_t>(last, 1); ++i) {
    // Past each end, the game goes straight on for one more point.
    const Vec3 b = points[i], c = points[std::min(i + 1, last)];
    const Vec3 a = i > 0 ? points[i - 1] : 2.0 * b - c, d = i + 2 <= last ? points[i + 2] : 2.0 * c - b;
    const Vec3 cubic = 3.0 * (b - c) + d - a;
    if (kind == Kind::straight) {
      spans_.push_back({b, c - b, Vec3(0), Vec3(0)});
    } else if (kind == Kind::catmull_rom) {
      spans_.push_back({b, (c - a) / 2.0, a - 2.5 * b + 2.0 * c - 0.5 * d, cubic / 2.0});
    } else {
      spans_.push_back({(a + 4.0 * b + c) / 6.0, (c - a) / 2.0, (a + c) / 2.0 - b, cubic / 6.0});
    }
    const auto at = [&](std::size_t step) {
      return value_at(spans_.back(), static_cast<double>(step) / steps_per_span);
    };
    for (std::size_t step = 0; step < steps_per_span; ++step)
      distances_.push_back(distances_.back() + glm::distance(at(step), at(step + 1)));
  }
}

Curve::Place Curve::place_at(double distance) const {
  if (!(distance < length())) return {spans_.back(), 1};
  if (distance <= 0) return {spans_.front(), 0};
  const auto step = static_cast<std::size_t>(std::ranges::upper_bound(distances_, distance) - distances_.begin()) - 1;
  const double part = (distance - distances_[step]) / (distances_[step + 1] - distances_[step]);
  return {spans_[step / steps_per_span], (static_cast<double>(step % steps_per_span) + part) / steps_per_span};
}

Vec3 Curve::point_at(double distance) const {
  const Place place = place_at(distance);
  return value_at(place.span, place.u);
}

Vec3 Curve::direction_at(double distance) const {
  const auto [span, u] = place_at(distance);
  return span[1] + u * (2.0 * span[2] + 3 * u * span[3]);
}

Box Curve::bounds() const {
  Box box;
  for (const Span& span : spans_) {
    box.add(value_at(span, 0));
    box.add(value_at(span, 1));
    for (int axis = 0; axis < 3; ++axis) {
      // The roots of the derivative, in the form that also holds as its first coefficient vanishes.
      const double a = 3 * span[3][axis], b = 2 * span[2][axis], c = span[1][axis];
      const double q = -(b + std::copysign(std::sqrt(std::max(b * b - 4 * a * c, 0.0)), b)) / 2;
      for (const double u : {q / a, c / q})
        if (u > 0 && u < 1) box.add(value_at(span, u));
    }
  }
  return box;
}

std::optional<Curve> curve_of(Entity entity) {
  for (const KeyValue& pair : entity.keys()) {
    if (!base::starts_ignoring_case(pair.key, "curve_")) continue;
    const std::vector<Vec3> points = parse_points(entity.value(pair.key));
    if (points.empty()) return std::nullopt;
    // With even knots and weights, the game's three kinds of B-spline are one curve.
    const bool through_points = base::same_ignoring_case(pair.key, "curve_CatmullRomSpline");
    return Curve(through_points ? Curve::Kind::catmull_rom : Curve::Kind::b_spline, points);
  }
  return std::nullopt;
}

}  // namespace d3map::spatial
