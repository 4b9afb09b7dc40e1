#include "report/overhead.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/parallel.hpp"
#include "world/disjoint_sets.hpp"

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

/// Joins the samples that are a step apart.
world::DisjointSets walkable_regions(std::span<const Sample> samples, const Grid& grid) {
  const double step = std::clamp(1.25 * grid.cell_size(), 18.0, 48.0);
  world::DisjointSets regions(samples.size());
  for (const std::size_t offset : {std::size_t{1}, grid.width()}) {
    std::uint32_t first = 0;
    for (std::uint32_t i = 0; i < samples.size(); ++i) {
      const Sample low = sample_at(samples[i].cell + offset, samples[i].height - step),
                   high = sample_at(samples[i].cell + offset, samples[i].height + step);
      while (first < samples.size() && samples[first] < low) ++first;
      for (std::uint32_t next = first; next < samples.size() && samples[next] <= high; ++next) regions.join(i, next);
    }
  }
  return regions;
}

/// How far above a floor an entity can be and still show that the floor is used.
std::optional<double> reach_of(EntityKind kind) {
  using enum EntityKind;
  if (kind == player || kind == ai || kind == path || kind == location) return 256;
  if (kind == door || kind == item || kind == light) return 96;
  return std::nullopt;
}

/// By cell.
std::vector<float> floor_heights(const FloorPlan& plan, const Grid& grid, std::span<const Marker> markers) {
  const std::vector<Sample> samples = sample_floors(plan, grid);
  world::DisjointSets regions = walkable_regions(samples, grid);
  std::vector<bool> used(samples.size());
  for (const Marker& marker : markers) {
    const std::optional<double> reach = reach_of(marker.kind);
    if (!reach || !plan.bounds.contains({marker.position.x, marker.position.y, plan.bounds.min.z}) ||
        !plan.bounds.grown(*reach).contains(marker.position))
      continue;
    const std::size_t cell = grid.cell_at(marker.position);
    // All that is within reach below it, so that a candle counts for the floor as well as for its table.
    for (auto below = std::ranges::lower_bound(samples, sample_at(cell, marker.position.z - *reach));
         below != samples.end() && *below <= sample_at(cell, marker.position.z + 8); ++below)
      used[regions.find(static_cast<std::uint32_t>(below - samples.begin()))] = true;
  }
  std::vector<float> heights(grid.cell_count(), no_floor);
  for (std::uint32_t i = 0; i < samples.size(); ++i)
    if (std::isinf(heights[samples[i].cell]) || used[regions.find(i)])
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

void mark_overhead(FloorPlan& plan, std::span<const Marker> markers) {
  if (plan.facets.empty()) return;
  const Grid grid(plan);
  const std::vector<float> floors = floor_heights(plan, grid, markers);
  base::parallel_ranges(plan.facets.size(), 1024, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) plan.facets[i].overhead = is_overhead(plan, plan.facets[i], grid, floors);
  });
}

}  // namespace d3map::report
