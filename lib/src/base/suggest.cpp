#include "base/suggest.hpp"

#include <algorithm>

#include "base/escape.hpp"
#include "base/text.hpp"

namespace d3map::base {

std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t limit) {
  // Branches only at a mismatch, `limit` times at most, so unlike names are rejected within a few characters.
  if (std::max(a.size(), b.size()) - std::min(a.size(), b.size()) > limit) return limit + 1;
  while (!a.empty() && !b.empty() && to_lower(a.front()) == to_lower(b.front())) {
    a.remove_prefix(1);
    b.remove_prefix(1);
  }
  if (a.empty() || b.empty()) return a.size() + b.size();
  if (limit == 0) return 1;
  std::size_t best = limit + 1;
  const auto try_edit = [&](std::size_t skip_a, std::size_t skip_b) {
    if (best > 1) best = std::min(best, 1 + edit_distance(a.substr(skip_a), b.substr(skip_b), best - 2));
  };
  try_edit(1, 1);
  try_edit(1, 0);
  try_edit(0, 1);
  if (a.size() > 1 && b.size() > 1 && to_lower(a[0]) == to_lower(b[1]) && to_lower(a[1]) == to_lower(b[0]))
    try_edit(2, 2);
  return best;
}

Suggestion::Suggestion(std::string_view wrong)
    : wrong_(wrong), distance_(std::clamp<std::size_t>(wrong.size() / 4, 1, 3)) {}

void Suggestion::offer(std::string_view candidate) {
  const std::size_t distance = edit_distance(wrong_, candidate, distance_);
  if (distance > distance_ || (distance == distance_ && best_ && *best_ <= candidate)) return;
  distance_ = distance;
  best_ = candidate;
}

std::string did_you_mean(std::optional<std::string_view> name) {
  return name ? "; did you mean " + in_quotes(*name) + "?" : "";
}

std::string no_such_rule(std::string_view name, std::optional<std::string_view> nearest) {
  return "there is no rule " + in_quotes(name) +
         (nearest ? did_you_mean(nearest) : "; d3lint --list-rules shows them all");
}

}  // namespace d3map::base
