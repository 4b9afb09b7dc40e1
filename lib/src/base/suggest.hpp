#pragma once

#include <cstddef>
#include <optional>
#include <string>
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

/// `; did you mean "name"?` to end a message with, or nothing.
std::string did_you_mean(std::optional<std::string_view> name);

/// `there is no rule "name"`, with the nearest one or else where to look.
std::string no_such_rule(std::string_view name, std::optional<std::string_view> nearest);

}  // namespace d3map::base
