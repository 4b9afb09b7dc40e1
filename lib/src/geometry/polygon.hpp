// Convex polygons. Their points run clockwise seen from the front, as in the engine.
#pragma once

#include <span>
#include <vector>

#include "d3map/math.hpp"

namespace d3map::geometry {

using Polygon = std::vector<Vec3>;

/// A square on the plane (whose normal has length 1), around the point nearest to the origin.
void make_square(const Plane& plane, double half_side, Polygon& square);

/// Keeps the part behind the plane; points within `epsilon` of it count as on it. A polygon with no point in front
/// stays whole, even if it lies on the plane. `scratch` only saves allocations. Returns whether anything is left.
bool clip(Polygon& polygon, const Plane& plane, double epsilon, Polygon& scratch);

double area(std::span<const Vec3> polygon);
/// The mean of the points.
Vec3 center(std::span<const Vec3> polygon);
Box bounds_of(std::span<const Vec3> points);

}  // namespace d3map::geometry
