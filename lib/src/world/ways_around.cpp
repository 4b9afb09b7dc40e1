#include "world/ways_around.hpp"

#include <algorithm>
#include <cmath>

#include "world/flat_leaves.hpp"
#include "world/interior.hpp"
#include "world/leaf_graph.hpp"
#include "world/limits.hpp"

namespace d3map::world {
namespace {

Box reach_of(const Visportal& visportal) { return geometry::bounds_of(visportal.polygon).grown(1); }

/// The loop starts and ends on the plane, so those two points do not count.
Vec3 crossing_of(std::span<const Vec3> loop, const Plane& plane) {
  for (std::size_t i = 1; i + 1 < loop.size(); ++i) {
    const double here = plane.distance(loop[i]), next = plane.distance(loop[i + 1]);
    if (std::abs(here) <= on_epsilon) return loop[i];
    if (std::abs(next) > on_epsilon && (here > 0) != (next > 0))
      return loop[i] + here / (here - next) * (loop[i + 1] - loop[i]);
  }
  return loop[loop.size() / 2];
}

/// Whether one of its openings lies in a wall, or it goes through the visportal's polygon. A way through a real gap
/// may graze the polygon's edge between two openings.
bool needs_no_gap(const WayAround& way, const Interior& interior) {
  const Visportal& visportal = interior.visportals[way.visportal];
  const auto is_closed = [&](const Vec3& point) {
    return (std::abs(visportal.plane.distance(point)) <= fit_margin && visportal.covers(point, fit_margin)) ||
           sealing_brush_at(interior.hull, point);
  };
  return visportal.covers(way.crossing, -fit_margin) ||
         std::any_of(way.loop.begin() + 1, way.loop.end() - 1, is_closed);
}

/// Fills in the way, and gives its openings.
std::vector<OpeningIndex> trace(const Interior& interior, const FlatLeaves& flat, RouteFinder& routes, WayAround& way) {
  const Visportal& visportal = interior.visportals[way.visportal];
  const Opening& through = interior.openings[interior.dropped_at[way.visportal].value()];
  const RouteFinder::Start start{through.front, through.center()};
  const Box reach = reach_of(visportal);
  std::optional<RouteFinder::Route> route =
      routes.find({&start, 1}, through.back, [&](OpeningIndex index, NodeIndex into) {
        return !interior.blocked[index] && !flat.contains(into) && reach.touches(interior.openings[index].bounds());
      });
  way.at_edge = route.has_value();
  if (!route)
    route = routes.find({&start, 1}, through.back, [&](OpeningIndex index, NodeIndex into) {
      return !interior.blocked[index] && !flat.contains(into);
    });
  if (!route) {
    route =
        routes.find({&start, 1}, through.back, [&](OpeningIndex index, NodeIndex) { return !interior.blocked[index]; });
    way.grid_fault = flat.fault_on(route.value().openings);
  }

  way.loop.push_back(through.center());
  for (const OpeningIndex index : route.value().openings) way.loop.push_back(interior.openings[index].center());
  way.loop.push_back(through.center());
  way.crossing = crossing_of(way.loop, visportal.plane);
  way.by_rounding = way.at_edge && needs_no_gap(way, interior);
  return std::move(route->openings);
}

}  // namespace

std::vector<WayAround> ways_around(const World& world) {
  const Interior& interior = world.interior();
  std::vector<WayAround> ways;
  for (std::size_t number = 0; number < interior.visportals.size(); ++number)
    if (const Visportal& each = interior.visportals[number];
        each.state == VisportalState::dropped || each.partly_dropped)
      ways.push_back({number, interior.openings[interior.dropped_at[number].value()].center()});
  if (ways.empty()) return ways;

  const LeafGraph graph(interior.tree.nodes.size(), interior.openings);
  RouteFinder routes(graph);
  const FlatLeaves flat(interior.tree, interior.openings);
  const std::span<WayAround> traced = std::span(ways).first(std::min(ways.size(), max_ways_around));
  std::vector<std::vector<OpeningIndex>> openings;
  for (WayAround& way : traced) openings.push_back(trace(interior, flat, routes, way));

  for (const WayAround& leaky : traced) {
    if (!leaky.at_edge) continue;
    const Visportal& culprit = interior.visportals[leaky.visportal];
    const Box reach = reach_of(culprit);
    const auto slips_past = [&](OpeningIndex index) {
      const Opening& opening = interior.openings[index];
      return reach.touches(opening.bounds()) && std::abs(culprit.plane.distance(opening.center())) <= on_epsilon;
    };
    for (std::size_t i = 0; i < traced.size(); ++i)
      if (!traced[i].at_edge && !traced[i].grid_fault && !traced[i].past &&
          std::ranges::any_of(openings[i], slips_past))
        traced[i].past = culprit.brush;
  }
  return ways;
}

}  // namespace d3map::world
