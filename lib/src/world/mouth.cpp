#include "world/mouth.hpp"

#include <algorithm>
#include <set>

#include "geometry/polygon.hpp"

namespace d3map::world {
namespace {

/// A hole that is narrower is a crack, whose own shape says most.
constexpr double narrowest_mouth = 32;
/// A section is taken this far inside the level that it stands for.
constexpr double section_inset = 0.25;
/// A cut may run over the top of a wall.
constexpr double thickest_rim = 64;
/// Beyond this multiple of the hole, an opening is that of a yard between the outer walls, which the hole leads to.
constexpr double most_growth = 3;
constexpr std::size_t most_levels = 32;

/// Looks for a mouth that faces one way along an axis.
class MouthFinder {
 public:
  MouthFinder(const Tree& tree, const LeafGraph& graph, const Box& hole, int axis, double sign)
      : tree_(tree), graph_(graph), hole_(hole), axis_(axis), sign_(sign) {}

  /// The outermost, unless one further in is much smaller, as a skylight is within a parapet.
  std::optional<Mouth> find(std::span<const OpeningIndex> hole, std::span<const Vec3> occupants) const {
    std::set<double, std::greater<>> heights;
    for (const OpeningIndex index : hole)
      heights.insert({sign_ * graph_.openings()[index].low[axis_], sign_ * graph_.openings()[index].high[axis_]});
    const Vec3 size = hole_.size();
    const double largest_side = std::max({size.x * size.y, size.y * size.z, size.z * size.x});
    std::optional<Mouth> best;
    std::size_t tried = 0;
    for (const double height : heights) {
      if (++tried > most_levels) break;
      std::optional<Mouth> mouth = section_at(sign_ * height);
      if (!mouth) continue;
      const Box& shaft = (best ? best : mouth)->bounds;
      const auto is_beyond = [&](const Vec3& origin) {
        return sign_ * origin[axis_] >= height && shaft.contains(at_level(origin, shaft.min[axis_]));
      };
      if (std::ranges::any_of(occupants, is_beyond)) break;
      const Box room = mouth->bounds.grown(thickest_rim);
      const bool spans_hole =
          room.contains(at_level(hole_.min, sign_ * height)) && room.contains(at_level(hole_.max, sign_ * height));
      if (best ? 2 * area_of(mouth->bounds) < area_of(best->bounds)
               : spans_hole && area_of(mouth->bounds) <= most_growth * largest_side)
        best = std::move(mouth);
    }
    return best;
  }

 private:
  Vec3 at_level(Vec3 point, double level) const {
    point[axis_] = level;
    return point;
  }
  Vec3 outside_of(const Vec3& point) const {
    return at_level(point, (sign_ > 0 ? tree_.box.max : tree_.box.min)[axis_]);
  }
  double area_of(const Box& box) const { return box.size()[(axis_ + 1) % 3] * box.size()[(axis_ + 2) % 3]; }

  /// The leaves that can be reached through the openings that pass the test. Nothing if the void can.
  std::optional<std::set<NodeIndex>> enclosed(std::set<NodeIndex> leaves,
                                              base::FunctionRef<bool(const Opening&)> passes) const {
    for (std::vector<NodeIndex> pending(leaves.begin(), leaves.end()); !pending.empty();) {
      const NodeIndex leaf = pending.back();
      pending.pop_back();
      for (const OpeningIndex index : graph_.openings_of(leaf)) {
        const Opening& opening = graph_.openings()[index];
        if (!passes(opening)) continue;
        if (opening.other(leaf) == beyond) return std::nullopt;
        if (leaves.insert(opening.other(leaf)).second) pending.push_back(opening.other(leaf));
      }
    }
    return leaves;
  }

  std::optional<Mouth> section_at(double level) const {
    const double inside = level - sign_ * section_inset;
    const Vec3 seed = at_level(hole_.center(), inside);
    if (!tree_.box.contains(seed) || !tree_.is_clear(seed, outside_of(seed))) return std::nullopt;
    const auto section = enclosed({tree_.leaf_at(seed)}, [&](const Opening& opening) {
      return opening.low[axis_] < inside && inside < opening.high[axis_];
    });
    if (!section) return std::nullopt;

    Vec3 outward(0);
    outward[axis_] = sign_;
    geometry::Polygon square;
    geometry::make_square({outward, -sign_ * inside}, 2 * (glm::length(tree_.box.size()) + glm::length(seed)), square);
    Mouth mouth{.position = at_level(seed, level)};
    std::set<NodeIndex> open;
    SheetPusher pusher(tree_);
    pusher.push(pusher.cutter.add(square), 0, -outward, on_epsilon, [&](NodeIndex node, const Sheet& piece) {
      if (!section->contains(node)) return true;
      SheetCutter::Corners corners;
      const std::span<const Vec3> points = pusher.cutter.points(piece, corners);
      // The section may go on through a doorway into a room that has its ceiling.
      if (!tree_.is_clear(geometry::center(points), outside_of(geometry::center(points)))) return false;
      for (const Vec3& point : points) mouth.bounds.add(at_level(point, level));
      open.insert(node);
      return false;
    });
    if (!mouth.bounds.contains(mouth.position)) return std::nullopt;
    if (const Vec3 middle = at_level(mouth.bounds.center(), inside); tree_.is_clear(middle, outside_of(middle)))
      mouth.position = mouth.bounds.center();
    mouth.outside = outside_of(mouth.position);
    const auto is_within = [&](const Opening& opening) {
      return std::min(sign_ * opening.low[axis_], sign_ * opening.high[axis_]) < sign_ * inside;
    };
    const std::set<NodeIndex> sealed = enclosed(open, is_within).value_or(open);
    mouth.leaves.assign(sealed.begin(), sealed.end());
    return mouth;
  }

  const Tree& tree_;
  const LeafGraph& graph_;
  Box hole_;
  int axis_;
  double sign_;
};

}  // namespace

std::optional<Mouth> mouth_of(const Tree& tree, const LeafGraph& graph, std::span<const OpeningIndex> hole,
                              std::span<const Vec3> occupants) {
  Box bounds;
  double area = 0;
  for (const OpeningIndex index : hole) {
    bounds.add(graph.openings()[index].bounds());
    area += graph.openings()[index].area;
  }
  const Vec3 size = bounds.size();
  if (std::min({size.x, size.y, size.z}) < on_epsilon || area < narrowest_mouth * glm::length(size))
    return std::nullopt;
  for (const int axis : {2, 0, 1}) {
    if (std::min(size[(axis + 1) % 3], size[(axis + 2) % 3]) < narrowest_mouth) continue;
    for (const double sign : {1.0, -1.0})
      if (std::optional<Mouth> mouth = MouthFinder(tree, graph, bounds, axis, sign).find(hole, occupants)) return mouth;
  }
  return std::nullopt;
}

}  // namespace d3map::world
