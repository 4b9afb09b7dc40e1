#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/function_ref.hpp"
#include "d3map/math.hpp"

namespace d3map::world {

/// Finds which of a fixed list of boxes touch another.
class BoxIndex {
 public:
  explicit BoxIndex(std::span<const Box> boxes);

  /// Gives their places in the list, until `visit` returns false. The order depends on the list alone.
  void touching(const Box& box, base::FunctionRef<bool(std::uint32_t)> visit) const;

 private:
  /// A range of entries is a subtree, whose root is its middle entry.
  struct Entry {
    Box box;
    Box subtree;
    std::uint32_t number;
  };
  static void arrange(std::span<Entry> entries);
  static bool search(std::span<const Entry> entries, const Box& box, base::FunctionRef<bool(std::uint32_t)> visit);

  std::vector<Entry> entries_;
};

}  // namespace d3map::world
