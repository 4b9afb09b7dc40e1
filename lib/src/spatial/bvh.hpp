// A bounding volume hierarchy for rays: four children a node, split by the surface area heuristic over bins
// (Wald, "On fast construction of SAH-based bounding volume hierarchies", 2007).
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/function_ref.hpp"
#include "base/prefetch.hpp"
#include "d3map/math.hpp"

namespace d3map::spatial {

/// The least t in [0, limit] at which origin + t·direction is in the box.
std::optional<double> entry_into(const Box& box, const Vec3& origin, const Vec3& direction, double limit);

/// It never changes. Its boxes are floats, grown by more than their arithmetic can be off.
class Bvh {
 public:
  struct Item {
    Box box;
    /// Below 2³¹.
    std::uint32_t id;
  };

  /// Whether the box is near enough to the origin for floats. All items must be.
  static bool can_hold(const Box& box);

  Bvh() = default;
  explicit Bvh(std::span<const Item> items);

  /// Calls `visit(id)`, roughly from near to far, for every item whose box origin + t·direction meets with t in
  /// [0, limit], and for some others. `visit` may lower `limit`.
  template <typename Visit>
  void traverse(const Vec3& origin, const Vec3& direction, const double& limit, const Visit& visit) const;
  /// Calls `visit(id)`, until it returns false, for every item whose box touches this one, and for some others.
  void touching(const Box& box, base::FunctionRef<bool(std::uint32_t)> visit) const;

 private:
  class Builder;
  static constexpr std::size_t width = 4;
  static constexpr std::uint32_t leaf_bit = 1U << 31;
  /// From here down the builder splits in halves, which ends within 16 more levels.
  static constexpr std::size_t balanced_depth = 24;

  using Lanes = std::array<float, width>;
  struct alignas(64) Fork {
    /// Minimum and maximum x, then y, then z. An unused lane is inside out.
    std::array<Lanes, 6> sides;
    /// A fork's index, or an item's id with `leaf_bit`.
    std::array<std::uint32_t, width> children;
  };

  /// How many nodes a search can have waiting.
  static constexpr std::size_t stack_size = (balanced_depth + 18) * (width - 1);

  Box bounds_;
  std::vector<Fork> forks_;
};

template <typename Visit>
void Bvh::traverse(const Vec3& origin, const Vec3& direction, const double& limit, const Visit& visit) const {
  // Floats would blur a start that is far outside.
  const std::optional<double> skipped = bounds_.contains(origin) ? 0 : entry_into(bounds_, origin, direction, limit);
  if (!skipped) return;
  std::array<float, 3> from{}, inverse{};
  std::array<std::size_t, 3> near_side{};
  for (std::size_t i = 0; i < 3; ++i) {
    const auto axis = static_cast<int>(i);
    from[i] = static_cast<float>(origin[axis] + *skipped * direction[axis]);
    inverse[i] = static_cast<float>(1 / (std::abs(direction[axis]) < 1e-25 ? 1e-25 : direction[axis]));
    near_side[i] = 2 * i + (inverse[i] < 0 ? 1 : 0);
  }
  const auto reach_now = [&] { return static_cast<float>(std::min((limit - *skipped) * 1.000001, 1e20)); };

  struct Waiting {
    std::uint32_t child;
    float entry;
  };
  std::array<Waiting, stack_size> stack;
  stack[0] = {0, 0};
  float reach = reach_now();
  for (std::size_t size = 1; size > 0;) {
    const Waiting next = stack[--size];
    if (next.entry > reach) continue;
    if ((next.child & leaf_bit) != 0) {
      visit(next.child & ~leaf_bit);
      reach = reach_now();
      continue;
    }
    const Fork& fork = forks_[next.child];
    Lanes entries, exits;
    for (std::size_t lane = 0; lane < width; ++lane) {
      const auto crossing = [&](std::size_t axis, std::size_t leaving) {
        return (fork.sides[near_side[axis] ^ leaving][lane] - from[axis]) * inverse[axis];
      };
      const auto larger = [](float a, float b) { return a > b ? a : b; };
      const auto smaller = [](float a, float b) { return a < b ? a : b; };
      entries[lane] = larger(larger(crossing(0, 0), crossing(1, 0)), larger(crossing(2, 0), 0));
      exits[lane] = smaller(smaller(crossing(0, 1), crossing(1, 1)), smaller(crossing(2, 1), reach));
    }
    // The nearest goes on top.
    const std::size_t bottom = size;
    for (std::size_t lane = 0; lane < width; ++lane) {
      stack[size] = {fork.children[lane], entries[lane]};
      size += entries[lane] <= exits[lane] ? 1U : 0U;
    }
    // Waiting for memory is most of the time, so ask for all the forks at once.
    for (std::size_t i = bottom; i < size; ++i) {
      const Fork& child = forks_[(stack[i].child & leaf_bit) != 0 ? 0 : stack[i].child];
      base::prefetch(&child.sides);
      base::prefetch(&child.children);
    }
    for (std::size_t i = bottom + 1; i < size; ++i)
      for (std::size_t j = i; j > bottom && stack[j - 1].entry < stack[j].entry; --j) std::swap(stack[j - 1], stack[j]);
  }
}

}  // namespace d3map::spatial
