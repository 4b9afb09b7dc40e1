#pragma once

#include "spatial/viewpoint.hpp"
#include "world/world.hpp"

namespace d3map::report {

/// A view of the point from a few steps away, in open space and past no wall if there is such a place.
spatial::Viewpoint vantage_on(const Vec3& target, const world::World& world);

}  // namespace d3map::report
