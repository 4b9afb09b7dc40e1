#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/prefetch.hpp"
#include "d3map/scene.hpp"

namespace d3map::spatial {

class Octree;

/// A viewable that can lie in an octree. It is told when it is added and removed, and tells the tree when it moves.
class Occupant : public Viewable {
 public:
  /// Identifies an occupant for as long as it is in the tree.
  using Handle = std::uint32_t;

  bool is_in_tree() const { return tree_ != nullptr; }
  void added(Octree& tree, Handle handle);
  /// Gives up the handle.
  Handle removed();
  /// To be called after bounds() has changed, while it is in a tree.
  void moved() const;

 private:
  Octree* tree_ = nullptr;
  Handle handle_ = 0;
};

/// A loose octree. An item lies in one cell, chosen by its centre and size, and may stick out of it by up to half the
/// cell's side. Each cell also keeps the tight box around all that is in it and below it; queries test that.
class Octree {
 public:
  Octree();
  Octree(const Octree&) = delete;
  Octree& operator=(const Octree&) = delete;

  /// Its bounds must not be empty, and it must stay at its address until it is removed.
  void add(Occupant& occupant);
  void remove(Occupant& occupant);
  /// Brings the boxes of the changed cells, and of those above them, up to date. Queries need it after any change.
  void refit() { refit(0); }

  /// `test(box)` gives an Overlap, and must not find a box `outside` if it finds one within it not to be. It may
  /// learn from a box: each copy of it goes on to see only boxes within those that it has seen.
  template <typename Test, typename Visit>
  QueryCounts query(const Test& test, const Visit& visit) const {
    QueryCounts counts;
    if (!cells_.front().content.empty()) query(cells_.front(), test, visit, counts);
    return counts;
  }

 private:
  friend Occupant;
  using Handle = Occupant::Handle;
  using CellIndex = std::uint32_t;

  struct Entry {
    Box box;
    const Viewable* viewable;
    Handle handle;
  };
  /// A query reads only the first two cache lines.
  struct alignas(64) Cell {
    Box content;
    std::vector<Entry> entries;
    /// The children that have content, as of the last refit.
    std::uint32_t filled_count = 0;
    std::array<CellIndex, 8> filled{};
    /// By octant. 0 where there is none, since the root is nobody's child.
    std::array<CellIndex, 8> children{};
    Vec3 center{0};
    double half_side = 0;
    CellIndex parent = 0;
    bool divided = false;
    bool stale = false;

    std::span<const CellIndex> filled_children() const { return {filled.data(), filled_count}; }
  };
  struct Slot {
    CellIndex cell;
    std::uint32_t position;
  };

  void move(Handle handle, const Box& box);
  void place(const Entry& entry, CellIndex from);
  Entry take(Handle handle);
  void mark_stale(CellIndex cell);
  void refit(CellIndex index);

  /// Waiting for memory is much of a query's time, so these ask for all that comes next at once.
  [[gnu::always_inline]] void fetch_children(const Cell& cell) const {
    for (const CellIndex child : cell.filled_children()) {
      base::prefetch(&cells_[child].content);
      base::prefetch(&cells_[child].filled);
    }
  }
  [[gnu::always_inline]] void fetch_entries_of_children(const Cell& cell) const {
    for (const CellIndex child : cell.filled_children()) base::prefetch(cells_[child].entries.data());
  }

  template <typename Test, typename Visit>
  void query(const Cell& cell, Test test, const Visit& visit, QueryCounts& counts) const {
    ++counts.cells_tested;
    const Overlap overlap = test(cell.content);
    if (overlap == Overlap::outside) return;
    if (overlap == Overlap::inside) return visit_all(cell, visit, counts);

    fetch_children(cell);
    counts.viewables_tested += cell.entries.size();
    // Gathering before visiting saves a mispredicted branch on every other box.
    std::array<const Viewable*, 64> found;
    for (std::span<const Entry> rest = cell.entries; !rest.empty();) {
      const std::span<const Entry> batch = rest.first(std::min(rest.size(), found.size()));
      rest = rest.subspan(batch.size());
      std::size_t count = 0;
      for (const Entry& entry : batch) {
        found[count] = entry.viewable;
        count += static_cast<std::size_t>(Test(test)(entry.box) != Overlap::outside);
      }
      counts.viewables_found += count;
      for (std::size_t i = 0; i < count; ++i) visit(*found[i]);
    }
    fetch_entries_of_children(cell);
    for (const CellIndex child : cell.filled_children()) query(cells_[child], test, visit, counts);
  }

  template <typename Visit>
  void visit_all(const Cell& cell, const Visit& visit, QueryCounts& counts) const {
    fetch_children(cell);
    counts.viewables_found += cell.entries.size();
    for (const Entry& entry : cell.entries) visit(*entry.viewable);
    fetch_entries_of_children(cell);
    for (const CellIndex child : cell.filled_children()) visit_all(cells_[child], visit, counts);
  }

  std::vector<Cell> cells_;
  std::vector<Slot> slots_;
  std::vector<Handle> free_handles_;
};

}  // namespace d3map::spatial
