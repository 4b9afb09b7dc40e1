// Between a plane's equation and three points on it. Going there and back again and again changes nothing more than
// doing it once: each direction rounds to a step well above the noise of the other.
#pragma once

#include <array>
#include <span>

#include "d3map/math.hpp"

namespace d3map::convert {

/// Three points, clockwise from the front, for a plane with a unit normal. They lie on the face, and are integers if
/// it has such points. Without a face, or with a mere sliver, they lie around the foot of `anchor`.
std::array<Vec3, 3> points_on_face(const Plane& plane, std::span<const Vec3> face, const Vec3& anchor);

/// The normal has ten decimals, as the engine writes it. It is zero if the points lie on a line.
Plane rounded_plane_through(const std::array<Vec3, 3>& points);

}  // namespace d3map::convert
