#include "world/leak_finder.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "geometry/polygon.hpp"
#include "geometry/texture_projection.hpp"
#include "world/box_index.hpp"
#include "world/disjoint_sets.hpp"
#include "world/flat_leaves.hpp"
#include "world/leaf_graph.hpp"
#include "world/limits.hpp"
#include "world/mouth.hpp"
#include "world/narrowest_cut.hpp"

namespace d3map::world {
namespace {

/// Of six directions, at most one leads straight out of the map. They are a little askew, so as not to follow seams.
bool is_walled_in(const Tree& tree, const Vec3& point) {
  if (!tree.box.contains(point)) return false;
  constexpr std::array directions{Vec3(1, 0.013, 0.007), Vec3(0.011, 1, 0.005), Vec3(0.009, 0.015, 1)};
  const double reach = glm::length(tree.box.size());
  int ways_out = 0;
  for (const Vec3& direction : directions)
    ways_out +=
        int{tree.is_clear(point, point + reach * direction)} + int{tree.is_clear(point, point - reach * direction)};
  return ways_out <= 1;
}

/// A thin leaf can run from a room through a slit into the void, so that no opening lies in the slit, and the cut is
/// the leaf's broad side. This looks along a leg that runs beside that side for solid on both sides of the leaf.
std::optional<Gap> find_slit(const Tree& tree, const Vec3& from, const Vec3& to, const Vec3& normal) {
  constexpr int thickest = 16, most_samples = 4096;
  const double length = glm::distance(from, to);
  if (length < 1 || std::abs(glm::dot(to - from, normal)) > std::min<double>(thickest, length / 4)) return std::nullopt;
  const auto is_solid = [&](const Vec3& point) { return tree.nodes[tree.leaf_at(point)].label == solid_label; };
  const auto wall_from = [&](const Vec3& point, const Vec3& way) -> std::optional<Vec3> {
    for (int step = 1; step <= 4 * thickest; ++step)
      if (is_solid(point + step / 4.0 * way)) return point + (step - 1) / 4.0 * way;
    return std::nullopt;
  };
  const auto section_at = [&](const Vec3& point) -> std::optional<std::array<Vec3, 2>> {
    const std::optional<Vec3> above = wall_from(point, normal), below = above ? wall_from(point, -normal) : above;
    const bool open = below && !is_solid((*above + *below) / 2.0);
    return open ? std::optional(std::array{*above, *below}) : std::nullopt;
  };
  if (section_at(from)) return std::nullopt;

  const int samples = static_cast<int>(std::min<double>(length, most_samples));
  for (int sample = 1; sample < samples; ++sample) {
    const auto section = section_at(from + (to - from) * (static_cast<double>(sample) / samples));
    if (!section) continue;
    const Vec3 middle = ((*section)[0] + (*section)[1]) / 2.0;
    Gap gap{middle, geometry::bounds_of(*section), middle};
    // The slit runs whichever way it stays one for longest.
    const geometry::TextureBasis basis = geometry::matrix_basis(normal);
    for (const Vec3& way : {basis.s, basis.t}) {
      Box run = geometry::bounds_of(*section);
      for (const double sign : {-1.0, 1.0})
        for (int step = 1; step < most_samples && section_at(gap.position + sign * step * way); ++step)
          run.add(gap.position + sign * step * way);
      if (glm::length(run.size()) > glm::length(gap.bounds.size())) gap.bounds = run;
    }
    return gap;
  }
  return std::nullopt;
}

bool is_same_plane(const GridFault& a, const GridFault& b) {
  return a.axis == b.axis && a.position[a.axis] == b.position[b.axis];
}

/// Openings of the cut that touch each other.
struct Hole {
  std::vector<OpeningIndex> openings;
  Box bounds;
  double area = 0;
};

class LeakFinder {
 public:
  LeakFinder(const Tree& tree, std::span<const Opening> openings)
      : tree_(tree),
        openings_(openings),
        graph_(tree.nodes.size(), openings),
        routes_(graph_),
        flat_(tree, openings),
        inside_(tree.nodes.size()) {}

  LeakReport find(std::span<const Occupant> escaping) {
    std::vector<NodeIndex> sources;
    for (const Occupant& occupant : escaping)
      if (is_walled_in(tree_, occupant.origin)) sources.push_back(occupant.leaf);
    LeakReport report{.inside = inside_narrowest_cut(graph_, sources)};
    for (const NodeIndex leaf : report.inside) inside_[leaf] = true;

    std::vector<Occupant> indoors;
    std::ranges::copy_if(escaping, std::back_inserter(indoors),
                         [&](const Occupant& each) { return inside_[each.leaf]; });
    std::vector<Vec3> origins;
    origins.reserve(indoors.size());
    for (const Occupant& occupant : indoors) origins.push_back(occupant.origin);
    std::size_t holes_tried = 0;
    for (const Hole& hole : holes()) {
      if (report.leaks.size() == max_leak_paths) break;
      Leak leak = leak_through(hole, indoors);
      // A slit that has been found within the hole says more.
      const bool is_whole = !leak.grid_fault && leak.gap->bounds == hole.bounds && ++holes_tried <= max_leak_paths;
      if (const auto mouth = is_whole ? mouth_of(tree_, graph_, hole.openings, origins) : std::nullopt) {
        if (std::ranges::any_of(report.leaks,
                                [&](const Leak& earlier) { return earlier.gap->bounds == mouth->bounds; }))
          continue;
        lead_through(*mouth, indoors, leak);
        report.inside.insert(report.inside.end(), mouth->leaves.begin(), mouth->leaves.end());
      }
      const auto has_same_fault = [&](const Leak& earlier) {
        return earlier.grid_fault && is_same_plane(*earlier.grid_fault, *leak.grid_fault);
      };
      if (!leak.grid_fault || std::ranges::none_of(report.leaks, has_same_fault))
        report.leaks.push_back(std::move(leak));
    }
    for (const Occupant& occupant : escaping) {
      if (inside_[occupant.leaf]) continue;
      Leak& leak = report.leaks.emplace_back(Leak{occupant.entity});
      if (report.leaks.size() <= max_leak_paths) leak.path = way_in({occupant.leaf, occupant.origin});
    }
    return report;
  }

 private:
  /// The largest first.
  std::vector<Hole> holes() const {
    std::vector<OpeningIndex> cut;
    std::vector<Box> boxes;
    for (OpeningIndex index = 0; index < openings_.size(); ++index) {
      if (inside_[openings_[index].front] == inside_[openings_[index].back]) continue;
      cut.push_back(index);
      boxes.push_back(openings_[index].bounds());
    }
    const BoxIndex nearby(boxes);
    DisjointSets sets(cut.size());
    for (std::uint32_t i = 0; i < cut.size(); ++i) {
      nearby.touching(boxes[i].grown(1), [&](std::uint32_t other) {
        sets.join(i, other);
        return true;
      });
    }
    std::map<std::uint32_t, Hole> by_set;
    for (std::uint32_t i = 0; i < cut.size(); ++i) {
      Hole& hole = by_set[sets.find(i)];
      hole.openings.push_back(cut[i]);
      hole.bounds.add(boxes[i]);
      hole.area += openings_[cut[i]].area;
    }
    std::vector<Hole> found;
    found.reserve(by_set.size());
    for (auto& [set, hole] : by_set) found.push_back(std::move(hole));
    std::ranges::stable_sort(found, std::greater(), &Hole::area);
    return found;
  }

  /// The middle of its box, if that is certain to lie in the hole: in an opening that is an upright rectangle.
  std::optional<Vec3> middle_of(const Hole& hole) const {
    const Vec3 middle = hole.bounds.center();
    const auto holds_middle = [&](OpeningIndex index) {
      const Box box = openings_[index].bounds();
      const Vec3 size = box.size();
      return box.contains(middle) && size.x * size.y * size.z == 0 &&
             openings_[index].area >= 0.999 * (size.x * size.y + size.y * size.z + size.z * size.x);
    };
    return std::ranges::any_of(hole.openings, holds_middle) ? std::optional(middle) : std::nullopt;
  }

  Leak leak_through(const Hole& hole, std::span<const Occupant> indoors) {
    const Opening& opening = openings_[*std::ranges::max_element(
        hole.openings, {}, [&](OpeningIndex index) { return openings_[index].area; })];
    const NodeIndex inner = inside_[opening.front] ? opening.front : opening.back;

    std::vector<RouteFinder::Start> starts;
    starts.reserve(indoors.size());
    for (const Occupant& occupant : indoors) starts.push_back({occupant.leaf, occupant.origin});
    const RouteFinder::Route route =
        routes_.find(starts, inner, [&](OpeningIndex, NodeIndex into) -> bool { return inside_[into]; }).value();

    Leak leak{indoors[route.start].entity,
              Gap{middle_of(hole).value_or(opening.center()), hole.bounds, opening.center()},
              way_in({opening.other(inner), opening.center()})};
    if (std::optional<Leak> at_grid = leak_at_grid(leak, starts[route.start])) return std::move(*at_grid);
    const std::size_t at_opening = leak.path.size() - 1;
    append_backwards(route, starts[route.start], leak.path);
    if (opening.plane == no_plane) return leak;
    for (const std::size_t next : {at_opening - 1, at_opening + 1}) {
      if (next >= leak.path.size()) continue;
      const Vec3& normal = tree_.planes[opening.plane].plane.normal;
      if (const std::optional<Gap> slit = find_slit(tree_, opening.center(), leak.path[next], normal)) leak.gap = slit;
    }
    return leak;
  }

  /// The way out stays as it is unless some entity has a straight one.
  void lead_through(const Mouth& mouth, std::span<const Occupant> indoors, Leak& leak) const {
    leak.gap = Gap{mouth.position, mouth.bounds, mouth.position};
    double shortest = std::numeric_limits<double>::infinity();
    for (const Occupant& occupant : indoors) {
      const double distance = glm::distance(occupant.origin, mouth.position);
      if (distance >= shortest || !tree_.is_clear(occupant.origin, mouth.position)) continue;
      shortest = distance;
      leak.entity = occupant.entity;
      leak.path = {mouth.outside, mouth.position, occupant.origin};
    }
  }

  /// Nothing if the entity can get out without a flat leaf.
  std::optional<Leak> leak_at_grid(const Leak& leak, const RouteFinder::Start& start) {
    if (flat_.empty() ||
        routes_.find({&start, 1}, beyond, [&](OpeningIndex, NodeIndex into) { return !flat_.contains(into); }))
      return std::nullopt;
    const RouteFinder::Route route =
        routes_.find({&start, 1}, beyond, [](OpeningIndex, NodeIndex) { return true; }).value();
    Leak found{leak.entity, leak.gap, {}, flat_.fault_on(route.openings)};
    append_backwards(route, start, found.path);
    return found;
  }

  /// From `beyond` to the place: through the void if that can be done.
  std::vector<Vec3> way_in(const RouteFinder::Start& place) {
    std::optional<RouteFinder::Route> route =
        routes_.find({&place, 1}, beyond, [&](OpeningIndex, NodeIndex into) { return !inside_[into]; });
    if (!route) route = routes_.find({&place, 1}, beyond, [](OpeningIndex, NodeIndex) { return true; });
    std::vector<Vec3> path;
    append_backwards(route.value(), place, path);
    return path;
  }

  void append_backwards(const RouteFinder::Route& route, const RouteFinder::Start& start,
                        std::vector<Vec3>& path) const {
    for (auto index = route.openings.rbegin(); index != route.openings.rend(); ++index)
      path.push_back(openings_[*index].center());
    path.push_back(start.position);
  }

  const Tree& tree_;
  std::span<const Opening> openings_;
  LeafGraph graph_;
  RouteFinder routes_;
  FlatLeaves flat_;
  std::vector<bool> inside_;  // by leaf
};

}  // namespace

LeakReport find_leaks(const Tree& tree, std::span<const Opening> openings, std::span<const Occupant> escaping) {
  return escaping.empty() ? LeakReport() : LeakFinder(tree, openings).find(escaping);
}

}  // namespace d3map::world
