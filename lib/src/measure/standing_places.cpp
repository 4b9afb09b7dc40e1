#include "measure/standing_places.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <queue>

#include "assets/game.hpp"
#include "base/parallel.hpp"
#include "geometry/patch_surface.hpp"
#include "geometry/shapes.hpp"
#include "scene/numbering.hpp"
#include "spatial/viewpoint.hpp"
#include "world/budget.hpp"

namespace d3map::measure {
namespace {

/// The player's box, above the height of a step and a little smaller, so that it may touch walls.
constexpr Box body{{-15.9, -15.9, 18}, {15.9, 15.9, 73.9}};
/// The least z of the normal of a floor that can be walked on.
constexpr double least_flatness = 0.7;
/// Between the points that are tried on a floor, and the least between two places.
constexpr double spacing = 64;
constexpr double most_points_a_side = 24;
constexpr std::size_t most_places_an_area = 4096;

class FloorFinder {
 public:
  FloorFinder(const world::World& world, const Scene& scene, world::Budget& budget)
      : world_(world), scene_(scene), budget_(budget) {
    for (const std::string_view name : world.shapes().materials()) {
      const assets::Contents contents = world.game().material(name).contents;
      blocks_.push_back(contents.has(assets::Content::solid) || contents.has(assets::Content::player_clip));
    }
  }

  std::vector<StandingPlace> places_on(Primitive primitive) const {
    std::vector<StandingPlace> places;
    if (!blocks(primitive) || budget_.exhausted()) return places;
    const Transform to_world = scene_.to_world(primitive);
    geometry::Polygon polygon;
    if (const std::optional<Brush> brush = primitive.as<Brush>()) {
      const geometry::BrushShape& shape = world_.shapes().shape(*brush);
      for (const geometry::Side& side : shape.sides) {
        if (side.vertex_count < 3 || !(to_world(side.plane).normal.z >= least_flatness)) continue;
        polygon.clear();
        for (const Vec3& point : shape.polygon(side)) polygon.push_back(to_world(point));
        try_floor(polygon, to_world(side.plane), places);
      }
    } else if (const std::optional<Patch> patch = primitive.as<Patch>()) {
      const geometry::Grid grid = geometry::tessellate(*patch);
      const std::vector<std::uint32_t> indices = grid.triangles();
      for (std::size_t first = 0; first < indices.size(); first += 3) {
        polygon.clear();
        for (std::size_t i = first; i < first + 3; ++i) polygon.push_back(to_world(grid.points[indices[i]].position));
        const Vec3 normal = glm::normalize(glm::cross(polygon[2] - polygon[0], polygon[1] - polygon[0]));
        if (normal.z >= least_flatness) try_floor(polygon, Plane{normal, 0}.moved(polygon[0]), places);
      }
    }
    return places;
  }

 private:
  bool blocks(Primitive primitive) const {
    return std::ranges::any_of(world_.shapes().materials(primitive),
                               [&](geometry::MaterialId id) { return blocks_[id]; });
  }

  void try_floor(const geometry::Polygon& polygon, const Plane& plane, std::vector<StandingPlace>& places) const {
    const Box box = geometry::bounds_of(polygon);
    const Vec3 size = box.size();
    if (!(std::min(size.x, size.y) >= 8)) return;
    const Vec3 counts = glm::clamp(glm::floor(size / spacing), 1.0, most_points_a_side);
    if (counts.x * counts.y == 1) return try_place(geometry::center(polygon), places);
    for (int i = 0; i < counts.x; ++i) {
      for (int j = 0; j < counts.y; ++j) {
        Vec3 point = box.min + size * (Vec3(i, j, 0) + 0.5) / counts;
        point.z -= plane.distance(point) / plane.normal.z;
        if (is_within(polygon, point)) try_place(point, places);
      }
    }
  }

  /// Seen from above, for either order of the points.
  static bool is_within(const geometry::Polygon& polygon, const Vec3& point) {
    bool left = false, right = false;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const double side = glm::cross(polygon[(i + 1) % polygon.size()] - polygon[i], point - polygon[i]).z;
      left |= side > 0;
      right |= side < 0;
    }
    return !(left && right);
  }

  void try_place(const Vec3& floor, std::vector<StandingPlace>& places) const {
    // Whole numbers make a `setviewpos` line that is exact.
    const Vec3 feet = glm::round(floor), eye = feet + Vec3(0, 0, spatial::eye_height);
    if (world_.space_at(eye) != world::Space::open || world_.space_at(floor + Vec3(0, 0, 0.5)) != world::Space::open)
      return;
    if (!budget_.exhausted() && has_room(feet)) places.push_back({eye, world_.area_at(eye)});
  }

  bool has_room(const Vec3& feet) const {
    const Box box{feet + body.min, feet + body.max};
    bool free = true, near_meshes = false;
    const QueryCounts work = scene_.visit(box, [&](const Viewable& viewable) {
      const std::optional<Brush> brush = viewable.node().as<Brush>();
      near_meshes |= !brush && viewable.bounds().size() != Vec3(0);
      if (!free || !brush || !blocks(*brush)) return;
      const Transform to_world = scene_.to_world(*brush);
      free = std::ranges::any_of(world_.shapes().shape(*brush).sides, [&](const geometry::Side& side) {
        if (side.vertex_count == 0) return false;
        const Plane plane = to_world.axes == Mat3(1) ? side.plane.moved(to_world.origin) : to_world(side.plane);
        return plane.distance(box.center()) > glm::dot(glm::abs(plane.normal), box.size()) / 2;
      });
    });
    world::Budget::Tab(budget_).spend(work.viewables_tested + work.viewables_found);
    if (!free || !near_meshes) return free;
    return !scene_.cast({feet + Vec3(0, 0, body.min.z), {0, 0, 1}, body.size().z}, [&](const Hit& hit) {
      return hit.node.kind() != NodeKind::brush &&
             world_.game().material(hit.material).contents.has(assets::Content::solid);
    });
  }

  const world::World& world_;
  const Scene& scene_;
  world::Budget& budget_;
  std::vector<bool> blocks_;  // by material
};

/// Picks the places of one area, each as far as can be from those before it.
class Spreader {
 public:
  explicit Spreader(const std::vector<StandingPlace>& places) {
    const std::size_t stride = places.size() / most_places_an_area + 1;
    for (std::size_t i = 0; i < places.size(); i += stride) candidates_.push_back(places[i]);
    Vec3 middle(0);
    for (const StandingPlace& place : candidates_) middle += place.eye / static_cast<double>(candidates_.size());
    const auto from_middle = [&](const StandingPlace& place) { return glm::distance(place.eye, middle); };
    next_ = static_cast<std::size_t>(std::ranges::min_element(candidates_, {}, from_middle) - candidates_.begin());
    gaps_.assign(candidates_.size(), std::numeric_limits<double>::infinity());
  }

  std::vector<StandingPlace> picked;
  /// Between the next place and the nearest that has been picked.
  double gap() const { return gaps_[next_]; }

  void pick() {
    picked.push_back(candidates_[next_]);
    for (std::size_t i = 0; i < gaps_.size(); ++i)
      gaps_[i] = std::min(gaps_[i], glm::distance(candidates_[i].eye, picked.back().eye));
    next_ = static_cast<std::size_t>(std::ranges::max_element(gaps_) - gaps_.begin());
  }

 private:
  std::vector<StandingPlace> candidates_;
  std::vector<double> gaps_;
  std::size_t next_ = 0;
};

}  // namespace

Result<std::vector<StandingPlace>> standing_places(const world::World& world, const Scene& scene, std::size_t count) {
  const std::vector<Primitive> primitives = scene::all_primitives(world.map());
  world::Budget budget(primitives.size());
  const FloorFinder finder(world, scene, budget);
  std::vector<std::vector<StandingPlace>> found(primitives.size());
  base::parallel_ranges(primitives.size(), 64, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) found[i] = finder.places_on(primitives[i]);
  });
  if (budget.exhausted())
    return Error{.message = "so much lies in one place that the search for floors passes the limit of its work",
                 .path = world.map().path()};
  std::map<std::optional<world::AreaId>, std::vector<StandingPlace>> by_area;
  for (const std::vector<StandingPlace>& some : found)
    for (const StandingPlace& place : some) by_area[place.area].push_back(place);

  std::vector<Spreader> areas;
  std::priority_queue<std::pair<double, std::size_t>> widest_gaps;
  for (const auto& [area, places] : by_area) {
    areas.emplace_back(places).pick();
    widest_gaps.emplace(areas.back().gap(), areas.size() - 1);
  }
  for (std::size_t picked = areas.size(); picked < count && !areas.empty() && widest_gaps.top().first >= spacing;
       ++picked) {
    const std::size_t area = widest_gaps.top().second;
    widest_gaps.pop();
    areas[area].pick();
    widest_gaps.emplace(areas[area].gap(), area);
  }
  std::vector<StandingPlace> places;
  for (const Spreader& area : areas) places.insert(places.end(), area.picked.begin(), area.picked.end());
  return places;
}

}  // namespace d3map::measure
