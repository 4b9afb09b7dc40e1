// Whether surfaces touch.
#pragma once

#include "sight/scenery.hpp"

namespace d3map::sight {

/// Cuts the polygon down to what lies within the facet's outline, seen along its normal and widened by the margin.
bool clip_to_outline(geometry::Polygon& polygon, const Facet& facet, double margin, geometry::Polygon& scratch);

/// Whether one of the body's surfaces comes within the margin of one that the filter selects, or lies in such a brush.
/// In a thicket of pieces it gives up and says yes.
bool touches(const Scenery& scenery, const Body& body, Traits own, double margin, const Filter& others);

/// The distinct corners of the body's surfaces that have one of the traits, and lie in the box.
std::vector<Vec3> corners_of(const Scenery& scenery, const Body& body, Traits wanted, const Box& within);

}  // namespace d3map::sight
