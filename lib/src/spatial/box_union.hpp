#pragma once

#include <cstdint>
#include <vector>

#include "d3map/math.hpp"

namespace d3map::spatial {

/// The box around many boxes that come and go, each in logarithmic time.
class BoxUnion {
 public:
  using Slot = std::uint32_t;

  Slot add(const Box& box);
  void remove(Slot slot);
  const Box& total() const { return tree_[1]; }

 private:
  void set(Slot slot, const Box& box);
  std::size_t capacity() const { return tree_.size() / 2; }

  /// A binary heap's layout: box i holds boxes 2i and 2i + 1, and the second half is the slots.
  std::vector<Box> tree_ = std::vector<Box>(2);
  std::vector<Slot> free_{0};
};

}  // namespace d3map::spatial
