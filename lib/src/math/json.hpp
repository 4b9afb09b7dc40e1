#pragma once

#include "base/json.hpp"
#include "d3map/math.hpp"

namespace d3map::math {

/// `[x, y, z]`, rounded to thousandths of a unit.
base::Json to_json(const Vec3& vector);
/// `{"min": ..., "max": ...}`, rounded outward; null if the box is empty.
base::Json to_json(const Box& box);

/// Outward to thousandths of a unit, so that it still holds its content. Arithmetic noise is rounded away first.
Box rounded_outward(const Box& box);

}  // namespace d3map::math
