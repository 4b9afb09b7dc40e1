#include "spatial/box_union.hpp"

#include <algorithm>

namespace d3map::spatial {
namespace {

void merge_below(std::vector<Box>& tree, std::size_t index) {
  tree[index] = tree[2 * index];
  tree[index].add(tree[2 * index + 1]);
}

}  // namespace

BoxUnion::Slot BoxUnion::add(const Box& box) {
  if (free_.empty()) {
    const std::size_t used = capacity();
    std::vector<Box> larger(4 * used);
    std::copy_n(&tree_[used], used, &larger[2 * used]);
    for (std::size_t index = 2 * used - 1; index > 0; --index) merge_below(larger, index);
    tree_ = std::move(larger);
    for (std::size_t slot = 2 * used; slot-- > used;) free_.push_back(static_cast<Slot>(slot));
  }
  const Slot slot = free_.back();
  free_.pop_back();
  set(slot, box);
  return slot;
}

void BoxUnion::set(Slot slot, const Box& box) {
  tree_[capacity() + slot] = box;
  for (std::size_t index = (capacity() + slot) / 2; index > 0; index /= 2) merge_below(tree_, index);
}

void BoxUnion::remove(Slot slot) {
  set(slot, {});
  free_.push_back(slot);
}

}  // namespace d3map::spatial
