#include "spatial/bvh.hpp"

#include <limits>

namespace d3map::spatial {
namespace {

constexpr std::size_t bin_count = 16;

double half_area(const Box& box) {
  const Vec3 size = box.size();
  return box.empty() ? 0 : size.x * size.y + size.y * size.z + size.z * size.x;
}

double reach_of(const Box& box) {
  const Vec3 farthest = glm::max(-box.min, box.max);
  return std::max({farthest.x, farthest.y, farthest.z});
}

struct Group {
  std::span<Bvh::Item> items;
  Box box;
};

Group group_of(std::span<Bvh::Item> items) {
  Group group{items};
  for (const Bvh::Item& item : items) group.box.add(item.box);
  return group;
}

/// Reorders the items, and says how many of them make the first part; 0 if no plane parts their centres.
std::size_t part_by_area(std::span<Bvh::Item> items) {
  Box centers;
  for (const Bvh::Item& item : items) centers.add(item.box.center());
  const Vec3 scale = (bin_count - 0.5) / glm::max(centers.size(), 1e-9);
  const auto bin_of = [&](const Bvh::Item& item, int axis) {
    return static_cast<std::size_t>(static_cast<int>((item.box.center()[axis] - centers.min[axis]) * scale[axis]));
  };
  struct Bin {
    Box box;
    std::size_t count = 0;

    void add(const Bin& other) {
      box.add(other.box);
      count += other.count;
    }
    double cost() const { return half_area(box) * static_cast<double>(count); }
  };

  double least = std::numeric_limits<double>::infinity();
  int best_axis = 0;
  std::size_t best_bin = 0;
  for (int axis = 0; axis < 3; ++axis) {
    std::array<Bin, bin_count> bins, from_here;
    for (const Bvh::Item& item : items) bins[bin_of(item, axis)].add({item.box, 1});
    from_here = bins;
    for (std::size_t i = bin_count - 1; i > 0; --i) from_here[i - 1].add(from_here[i]);
    Bin before;
    for (std::size_t i = 1; i < bin_count; ++i) {
      before.add(bins[i - 1]);
      if (bins[i].count == 0 || before.cost() + from_here[i].cost() >= least) continue;
      least = before.cost() + from_here[i].cost();
      best_axis = axis;
      best_bin = i;
    }
  }
  const auto second = std::partition(items.begin(), items.end(),
                                     [&](const Bvh::Item& item) { return bin_of(item, best_axis) < best_bin; });
  return static_cast<std::size_t>(second - items.begin());
}

}  // namespace

std::optional<double> entry_into(const Box& box, const Vec3& origin, const Vec3& direction, double limit) {
  if (box.empty()) return std::nullopt;
  double entry = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const double low = box.min[axis] - origin[axis], high = box.max[axis] - origin[axis];
    if (direction[axis] == 0) {
      if (low > 0 || high < 0) return std::nullopt;
      continue;
    }
    entry = std::max(entry, (direction[axis] > 0 ? low : high) / direction[axis]);
    limit = std::min(limit, (direction[axis] > 0 ? high : low) / direction[axis]);
  }
  return entry <= limit ? std::optional(entry) : std::nullopt;
}

class Bvh::Builder {
 public:
  Builder(std::vector<Fork>& forks, double margin) : forks_(forks), margin_(margin) {}

  std::uint32_t build(const Group& whole, std::size_t depth) {
    std::array<Group, width> groups{whole};
    std::size_t count = 1;
    const auto urgency = [&](const Group& group) {
      if (group.items.size() < 2) return -1.0;
      return depth < balanced_depth ? half_area(group.box) : static_cast<double>(group.items.size());
    };
    for (; count < width; ++count) {
      Group& largest = *std::ranges::max_element(groups, {}, urgency);
      const std::span<Item> items = largest.items;
      if (items.size() < 2) break;
      std::size_t first = depth < balanced_depth && whole.items.size() > width ? part_by_area(items) : 0;
      if (first == 0) first = items.size() / 2;
      largest = group_of(items.first(first));
      groups[count] = group_of(items.subspan(first));
    }

    const auto index = static_cast<std::uint32_t>(forks_.size());
    forks_.emplace_back();
    for (std::size_t lane = 0; lane < width; ++lane) {
      const Group& group = groups[lane];
      const Box box = group.box.grown(margin_);
      for (std::size_t axis = 0; axis < 3; ++axis) {
        forks_[index].sides[2 * axis][lane] = static_cast<float>(box.min[static_cast<int>(axis)]);
        forks_[index].sides[2 * axis + 1][lane] = static_cast<float>(box.max[static_cast<int>(axis)]);
      }
      if (lane >= count) continue;
      const std::uint32_t child = group.items.size() == 1 ? group.items[0].id | leaf_bit : build(group, depth + 1);
      forks_[index].children[lane] = child;
    }
    return index;
  }

 private:
  std::vector<Fork>& forks_;
  double margin_;
};

bool Bvh::can_hold(const Box& box) { return !box.empty() && reach_of(box) < 1e6; }

Bvh::Bvh(std::span<const Item> items) {
  if (items.empty()) return;
  std::vector<Item> sorted(items.begin(), items.end());
  const Group whole = group_of(sorted);
  const double margin = 1e-5 + 1e-6 * reach_of(whole.box);
  bounds_ = whole.box.grown(margin);
  forks_.reserve(items.size() / 2 + 1);
  Builder(forks_, margin).build(whole, 0);
}

void Bvh::touching(const Box& box, base::FunctionRef<bool(std::uint32_t)> visit) const {
  if (!bounds_.touches(box)) return;
  const Vec3 low = glm::max(box.min, bounds_.min), high = glm::min(box.max, bounds_.max);
  std::array<std::uint32_t, stack_size> stack;
  stack[0] = 0;
  for (std::size_t size = 1; size > 0;) {
    const Fork& fork = forks_[stack[--size]];
    for (std::size_t lane = 0; lane < width; ++lane) {
      const auto misses = [&](int axis) {
        const auto side = 2 * static_cast<std::size_t>(axis);
        return fork.sides[side][lane] > high[axis] || fork.sides[side + 1][lane] < low[axis];
      };
      if (misses(0) || misses(1) || misses(2)) continue;
      const std::uint32_t child = fork.children[lane];
      if ((child & leaf_bit) == 0) {
        stack[size++] = child;
      } else if (!visit(child & ~leaf_bit)) {
        return;
      }
    }
  }
}

}  // namespace d3map::spatial
