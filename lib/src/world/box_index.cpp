#include "world/box_index.hpp"

#include <algorithm>
#include <utility>

namespace d3map::world {

BoxIndex::BoxIndex(std::span<const Box> boxes) {
  entries_.reserve(boxes.size());
  for (std::uint32_t number = 0; number < boxes.size(); ++number)
    if (!boxes[number].empty()) entries_.push_back({boxes[number], {}, number});
  arrange(entries_);
}

void BoxIndex::arrange(std::span<Entry> entries) {
  if (entries.empty()) return;
  Box all;
  for (const Entry& entry : entries) all.add(entry.box);
  const Vec3 size = all.size();
  const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
  const std::size_t middle = entries.size() / 2;
  std::nth_element(entries.begin(), entries.begin() + static_cast<std::ptrdiff_t>(middle), entries.end(),
                   [&](const Entry& a, const Entry& b) {
                     return std::pair(a.box.min[axis], a.number) < std::pair(b.box.min[axis], b.number);
                   });
  entries[middle].subtree = all;
  arrange(entries.first(middle));
  arrange(entries.subspan(middle + 1));
}

void BoxIndex::touching(const Box& box, base::FunctionRef<bool(std::uint32_t)> visit) const {
  search(entries_, box, visit);
}

bool BoxIndex::search(std::span<const Entry> entries, const Box& box, base::FunctionRef<bool(std::uint32_t)> visit) {
  const std::size_t middle = entries.size() / 2;
  if (entries.empty() || !entries[middle].subtree.touches(box)) return true;
  return search(entries.first(middle), box, visit) &&
         (!entries[middle].box.touches(box) || visit(entries[middle].number)) &&
         search(entries.subspan(middle + 1), box, visit);
}

}  // namespace d3map::world
