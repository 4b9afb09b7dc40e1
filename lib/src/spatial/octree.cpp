#include "spatial/octree.hpp"

#include <algorithm>
#include <utility>

#include "geometry/brush_shape.hpp"

namespace d3map::spatial {
namespace {

/// A cell is divided once it holds more than this, unless it is of the smallest size.
constexpr std::size_t cell_capacity = 48;
constexpr double smallest_half_side = 8;

double largest_component(const Vec3& vector) { return std::max({vector.x, vector.y, vector.z}); }

}  // namespace

void Occupant::added(Octree& tree, Handle handle) {
  tree_ = &tree;
  handle_ = handle;
}

Occupant::Handle Occupant::removed() {
  tree_ = nullptr;
  return handle_;
}

void Occupant::moved() const { tree_->move(handle_, bounds()); }

Octree::Octree() : cells_{{.half_side = 2 * geometry::world_limit}} {}

void Octree::add(Occupant& occupant) {
  auto handle = static_cast<Handle>(slots_.size());
  if (free_handles_.empty()) {
    slots_.emplace_back();
  } else {
    handle = free_handles_.back();
    free_handles_.pop_back();
  }
  place({occupant.bounds(), &occupant, handle}, 0);
  occupant.added(*this, handle);
}

void Octree::remove(Occupant& occupant) { free_handles_.push_back(take(occupant.removed()).handle); }

void Octree::move(Handle handle, const Box& box) { place({box, take(handle).viewable, handle}, 0); }

void Octree::place(const Entry& entry, CellIndex from) {
  const Vec3 center = entry.box.center();
  const double side = largest_component(entry.box.size());
  CellIndex index = from;
  while (cells_[index].divided && side <= cells_[index].half_side) {
    const Vec3 offset = center - cells_[index].center;
    if (largest_component(glm::abs(offset)) > cells_[index].half_side) break;
    const std::size_t octant = (offset.x >= 0 ? 1U : 0U) | (offset.y >= 0 ? 2U : 0U) | (offset.z >= 0 ? 4U : 0U);
    if (cells_[index].children[octant] == 0) {
      const double half_side = cells_[index].half_side / 2;
      const Vec3 direction(offset.x >= 0 ? 1 : -1, offset.y >= 0 ? 1 : -1, offset.z >= 0 ? 1 : -1);
      cells_[index].children[octant] = static_cast<CellIndex>(cells_.size());
      cells_.push_back(
          {.center = cells_[index].center + half_side * direction, .half_side = half_side, .parent = index});
    }
    index = cells_[index].children[octant];
  }

  Cell& cell = cells_[index];
  slots_[entry.handle] = {index, static_cast<std::uint32_t>(cell.entries.size())};
  cell.entries.push_back(entry);
  mark_stale(index);
  if (cell.divided || cell.entries.size() <= cell_capacity || cell.half_side <= smallest_half_side) return;
  cell.divided = true;
  for (const Entry& held : std::exchange(cell.entries, {})) place(held, index);
}

Octree::Entry Octree::take(Handle handle) {
  const Slot slot = slots_[handle];
  std::vector<Entry>& entries = cells_[slot.cell].entries;
  const Entry taken = std::exchange(entries[slot.position], entries.back());
  slots_[entries.back().handle].position = slot.position;
  entries.pop_back();
  mark_stale(slot.cell);
  return taken;
}

void Octree::mark_stale(CellIndex cell) {
  for (; !cells_[cell].stale; cell = cells_[cell].parent) cells_[cell].stale = true;
}

void Octree::refit(CellIndex index) {
  Cell& cell = cells_[index];
  if (!std::exchange(cell.stale, false)) return;
  cell.content = {};
  cell.filled_count = 0;
  for (const Entry& entry : cell.entries) cell.content.add(entry.box);
  for (const CellIndex child : cell.children) {
    if (child == 0) continue;
    refit(child);
    if (cells_[child].content.empty()) continue;
    cell.content.add(cells_[child].content);
    cell.filled[cell.filled_count++] = child;
  }
}

}  // namespace d3map::spatial
