// The splines of `curve_*` keys.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "d3map/node.hpp"

namespace d3map::spatial {

/// A line in world space, to be travelled at a steady speed.
class Curve {
 public:
  enum class Kind { straight, catmull_rom, b_spline };

  /// There must be at least one point. The curve starts at the first and ends at the last.
  Curve(Kind kind, const std::vector<Vec3>& points);

  double length() const { return distances_.back(); }
  /// `distance` is measured along the curve, and is clamped to it.
  Vec3 point_at(double distance) const;
  /// Of any length; zero where the curve stands still.
  Vec3 direction_at(double distance) const;
  Box bounds() const;

 private:
  /// The coefficients of 1, u, u² and u³, for u from 0 to 1.
  using Span = std::array<Vec3, 4>;
  struct Place {
    const Span& span;
    double u;
  };
  Place place_at(double distance) const;

  std::vector<Span> spans_;
  /// From the start to each of a span's evenly spaced values of u, span after span.
  std::vector<double> distances_{0};
};

/// From the entity's first key that starts with `curve_`. Nothing without one, or if it holds no point.
std::optional<Curve> curve_of(Entity entity);

}  // namespace d3map::spatial
