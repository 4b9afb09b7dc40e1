#pragma once

#include <array>
#include <optional>

#include "merge/merge.hpp"

namespace d3map::merge {

inline constexpr std::array both_sides{Side::ours, Side::theirs};
constexpr Side other(Side side) { return side == Side::ours ? Side::theirs : Side::ours; }

template <typename T>
struct BySide {
  T ours{};
  T theirs{};

  T& operator[](Side side) { return side == Side::ours ? ours : theirs; }
  const T& operator[](Side side) const { return side == Side::ours ? ours : theirs; }
};

/// One node in the versions that have it.
template <typename T>
struct Lineage : BySide<std::optional<T>> {
  std::optional<T> base;
};

}  // namespace d3map::merge
