#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace d3map::base {

/// Insertions, deletions, replacements and swaps of neighbours, ignoring case. Stops counting at `limit + 1`.
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t limit);

/// Picks the name that `wrong` was most likely meant to be. The choice does not depend on the order of offers.
class Suggestion {
 public:
  explicit Suggestion(std::string_view wrong);
  void offer(std::string_view candidate);
  std::optional<std::string_view> best() const { return best_; }

 private:
  std::string_view wrong_;
  std::size_t distance_;
  std::optional<std::string_view> best_;
};

template <typename Names>
std::optional<std::string_view> nearest_name(std::string_view wrong, const Names& names) {
  Suggestion suggestion(wrong);
  for (const auto& name : names) suggestion.offer(name);
  return suggestion.best();
}

}  // namespace d3map::base
