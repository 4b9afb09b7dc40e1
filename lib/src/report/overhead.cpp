#include "report/overhead.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/parallel.hpp"
#include "level/sight_of.hpp"
#include "report/markers.hpp"
#include "sight/sight.hpp"

namespace d3map::report {
namespace {

constexpr double head_height = 72;
/// As the Z of its normal.
constexpr double steepest_roof = 0.1;
constexpr double finest_cell = 12;
/// Cells grow so that the floors have about this many samples, and the plan this many cells.
constexpr double most_samples = 600000, most_cells = 4e6;
constexpr float no_floor = std::numeric_limits<float>::infinity();

/// Square cells over the plan, with an empty one to end each row and column.
class Grid {
 public:
  explicit Grid(const FloorPlan& plan) : origin_(plan.bounds.min) {
    double floor_size = 0;
    for (const Facet& facet : plan.facets) floor_size += facet.is_floor() ? facet.size : 0;
    const Vec3 extent = plan.bounds.size();
    cell_size_ =
        std::max({finest_cell, std::sqrt(floor_size / most_samples), std::sqrt(extent.x * extent.y / most_cells)});
    width_ = static_cast<std::size_t>(extent.x / cell_size_) + 2;
    height_ = static_cast<std::size_t>(extent.y / cell_size_) + 2;
  }

  double cell_size() const { return cell_size_; }
  std::size_t width() const { return width_; }
  std::size_t cell_count() const { return width_ * height_; }
  /// For a point within the plan's bounds.
  std::size_t cell_at(const Vec3& point) const {
    const Vec3 place = glm::max((point - origin_) / cell_size_, Vec3(0));
    return static_cast<std::size_t>(place.y) * width_ + static_cast<std::size_t>(place.x);
  }

  /// Calls `visit(cell, height)` for each cell whose middle the polygon covers. It must not be upright.
  template <typename Visit>
  void cover(std::span<const Vec3> polygon, const Vec3& normal, const Visit& visit) const {
    const Box box = geometry::bounds_of(polygon);
    for (std::size_t row = first_from(box.min.y, 1); middle(row, 1) < box.max.y; ++row) {
      const double y = middle(row, 1);
      double left = box.max.x, right = box.min.x;
      for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec3 &a = polygon[i], &b = polygon[(i + 1) % polygon.size()];
        if ((a.y <= y) == (b.y <= y)) continue;
        const double x = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
        left = std::min(left, x);
        right = std::max(right, x);
      }
      for (std::size_t column = first_from(left, 0); middle(column, 0) < right; ++column) {
        const Vec3 offset = Vec3(middle(column, 0), y, 0) - polygon[0];
        const double height = polygon[0].z - (normal.x * offset.x + normal.y * offset.y) / normal.z;
        visit(row * width_ + column, std::clamp(height, box.min.z, box.max.z));
      }
    }
  }

 private:
  double middle(std::size_t index, int axis) const {
    return origin_[axis] + (static_cast<double>(index) + 0.5) * cell_size_;
  }
  std::size_t first_from(double coordinate, int axis) const {
    return static_cast<std::size_t>(std::max(0.0, std::ceil((coordinate - origin_[axis]) / cell_size_ - 0.5)));
  }

  Vec3 origin_;
  double cell_size_ = 0;
  std::size_t width_ = 0;
  std::size_t height_ = 0;
};

/// A place to stand.
struct Sample {
  std::uint32_t cell;
  std::int32_t height;

  auto operator<=>(const Sample&) const = default;
};

Sample sample_at(std::size_t cell, double height) {
  return {static_cast<std::uint32_t>(cell), static_cast<std::int32_t>(std::lround(height))};
}

/// Sorted.
std::vector<Sample> sample_floors(const FloorPlan& plan, const Grid& grid) {
  std::vector<Sample> samples;
  for (const Facet& facet : plan.facets)
    if (facet.is_floor() && facet.kind != FacetKind::door)
      grid.cover(plan.polygon(facet), facet.normal,
                 [&](std::size_t cell, double height) { samples.push_back(sample_at(cell, height)); });
  std::ranges::sort(samples);
  samples.erase(std::unique(samples.begin(), samples.end()), samples.end());
  return samples;
}

/// A light or a location shows that the floor under it is used, as loot and doors do for every Reach.
std::vector<Vec3> signs_of_use(const LevelState& level, const sight::Scenery& scenery) {
  constexpr double highest_light = 96, highest_location = 256;
  std::vector<Vec3> points;
  for (const Marker& marker : find_markers(level.map(), level.scene())) {
    if (marker.kind != EntityKind::light && marker.kind != EntityKind::location) continue;
    const Vec3 down(0, 0, marker.kind == EntityKind::light ? -highest_light : -highest_location);
    if (scenery.blocker(marker.position, marker.position + down, {sight::trait::stops_player, sight::role::lasting}))
      points.push_back(marker.position);
  }
  return points;
}

/// For each sample, whether the player walks there.
std::vector<bool> walked_samples(std::span<const Sample> samples, const FloorPlan& plan, const Grid& grid,
                                 const LevelState& level) {
  // His places keep a column away from walls, and the floor goes on to them.
  constexpr double margin = 20;
  std::vector<bool> walked(samples.size());
  const sight::Sight* sight = level::sight_of(level);
  if (sight == nullptr) return walked;
  const sight::Reach reach(sight->scenery(), sight::Gait::on_foot, signs_of_use(level, sight->scenery()));
  for (const sight::Place& place : reach.places()) {
    const Box square = place.square().grown(margin);
    if (!place.is_on_floor || !square.touches(plan.bounds)) continue;
    const std::size_t first = grid.cell_at(glm::max(square.min, plan.bounds.min)),
                      last = grid.cell_at(glm::min(square.max, plan.bounds.max));
    const std::size_t across = last % grid.width() - first % grid.width();
    for (std::size_t row = first; row <= last; row += grid.width())
      for (auto sample = std::ranges::lower_bound(samples, sample_at(row, square.min.z));
           sample != samples.end() && sample->cell <= row + across; ++sample)
        if (sample->height >= square.min.z && sample->height <= square.max.z)
          walked[static_cast<std::size_t>(sample - samples.begin())] = true;
  }
  return walked;
}

/// By cell.
std::vector<float> floor_heights(const FloorPlan& plan, const Grid& grid, const LevelState& level) {
  const std::vector<Sample> samples = sample_floors(plan, grid);
  const std::vector<bool> walked = walked_samples(samples, plan, grid, level);
  std::vector<float> heights(grid.cell_count(), no_floor);
  for (std::uint32_t i = 0; i < samples.size(); ++i)
    if (std::isinf(heights[samples[i].cell]) || walked[i])
      heights[samples[i].cell] = static_cast<float>(samples[i].height);
  return heights;
}

bool is_overhead(const FloorPlan& plan, const Facet& facet, const Grid& grid, std::span<const float> floors) {
  const std::span<const Vec3> polygon = plan.polygon(facet);
  std::size_t above = 0, cells = 0;
  const auto vote = [&](std::size_t cell, double height) {
    ++cells;
    if (height > floors[cell] + head_height) ++above;
  };
  if (facet.normal.z > steepest_roof) grid.cover(polygon, facet.normal, vote);
  if (cells == 0) {
    // A wall is judged by its foot, and by the floor in front of it.
    const Vec3 before = geometry::center(polygon) + 0.75 * grid.cell_size() * facet.normal;
    vote(grid.cell_at(glm::clamp(before, plan.bounds.min, plan.bounds.max)), geometry::bounds_of(polygon).min.z);
  }
  // Much of a roof may lie over walls and the void, where it is the lowest floor itself.
  return 4 * above > cells;
}

}  // namespace

void mark_overhead(FloorPlan& plan, const LevelState& level) {
  if (plan.facets.empty()) return;
  const Grid grid(plan);
  const std::vector<float> floors = floor_heights(plan, grid, level);
  base::parallel_ranges(plan.facets.size(), 1024, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) plan.facets[i].overhead = is_overhead(plan, plan.facets[i], grid, floors);
  });
}

}  // namespace d3map::report
