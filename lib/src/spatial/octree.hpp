#pragma once

#include <array>
#include <cstdint>
#include <vector>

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

  /// `test(box)` gives an Overlap, and must not find a box `outside` if it finds one within it not to be.
  template <typename Test, typename Visit>
  QueryCounts query(const Test& test, const Visit& visit) const {
    QueryCounts counts;
    query(cells_.front(), Overlap::partial, test, visit, counts);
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
  struct Cell {
    Box content;
    /// 0 where there is none, since the root is nobody's child.
    std::array<CellIndex, 8> children{};
    std::vector<Entry> entries;
    Vec3 center{0};
    double half_side = 0;
    CellIndex parent = 0;
    bool divided = false;
    bool stale = false;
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

  template <typename Test, typename Visit>
  void query(const Cell& cell, Overlap overlap, const Test& test, const Visit& visit, QueryCounts& counts) const {
    if (cell.content.empty()) return;
    if (overlap == Overlap::partial) {
      ++counts.cells_tested;
      overlap = test(cell.content);
      if (overlap == Overlap::outside) return;
    }
    if (overlap == Overlap::partial) counts.viewables_tested += cell.entries.size();
    for (const Entry& entry : cell.entries) {
      if (overlap == Overlap::partial && test(entry.box) == Overlap::outside) continue;
      ++counts.viewables_found;
      visit(*entry.viewable);
    }
    for (const CellIndex child : cell.children)
      if (child != 0) query(cells_[child], overlap, test, visit, counts);
  }

  std::vector<Cell> cells_;
  std::vector<Slot> slots_;
  std::vector<Handle> free_handles_;
};

}  // namespace d3map::spatial
