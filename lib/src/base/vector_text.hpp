// Vectors and matrices as they are written in key values.
#pragma once

#include <string>
#include <string_view>

#include "d3map/math.hpp"

namespace d3map::base {

/// As the engine reads them: missing components are 0, and missing elements are the identity's.
Vec3 parse_vector(std::string_view text);
Mat3 parse_rotation(std::string_view text);

/// Exact: the text reads back as the same numbers.
std::string format_vector(const Vec3& vector);
std::string format_rotation(const Mat3& axes);

/// For people: "128 -64.5 0".
std::string format_position(const Vec3& position, int decimals = 2);

/// Outward to thousandths of a unit, so that it still holds its content. Arithmetic noise is rounded away first.
Box rounded_outward(const Box& box);
/// Whether an engine, which computes in floats, can hold the numbers.
bool fits_floats(const Vec3& numbers);

}  // namespace d3map::base
