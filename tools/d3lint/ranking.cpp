#include "d3lint/ranking.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_set>

namespace d3map::tools {
namespace {

/// With one of these, nothing of the level can be played.
bool stops_everything(const Finding& finding) {
  return finding.rule == "syntax" || finding.rule == "engine-syntax" || finding.rule == "leak";
}

/// Numbers the findings that share a key, and sorts all by that number and then by `tie_break`.
template <typename KeyOf, typename TieBreak>
void take_turns(std::vector<RankedFinding>& all, const KeyOf& key_of, const TieBreak& tie_break) {
  std::map<std::invoke_result_t<KeyOf, const Finding&>, std::size_t> seen;
  std::vector<std::pair<std::size_t, RankedFinding>> turns;
  turns.reserve(all.size());
  for (const RankedFinding& each : all) turns.emplace_back(seen[key_of(*each.finding)]++, each);
  std::ranges::stable_sort(turns, {},
                           [&](const auto& turn) { return std::pair(turn.first, tie_break(*turn.second.finding)); });
  std::ranges::transform(turns, all.begin(), [](const auto& turn) { return turn.second; });
}

}  // namespace

std::vector<RankedFinding> by_importance(std::span<const Outcome> outcomes) {
  std::vector<RankedFinding> all;
  for (const Outcome& outcome : outcomes)
    for (const Finding& finding : outcome.findings) all.push_back({&outcome, &finding});
  const auto kind_of = [](const Finding& finding) {
    return std::pair(std::string_view(finding.rule), finding.severity);
  };
  const auto cause_of = [&](const Finding& finding) {
    return std::pair(kind_of(finding), std::string_view(finding.likeness()));
  };
  const auto can_wait = [](const Finding& finding) { return !stops_everything(finding); };
  take_turns(all, cause_of, can_wait);
  take_turns(all, kind_of, can_wait);
  std::ranges::stable_sort(all, std::greater<>(), [](const RankedFinding& each) { return each.finding->severity; });
  return all;
}

void keep_most_important(std::span<Outcome> outcomes, std::size_t count) {
  if (count_findings(outcomes) <= count) return;
  std::unordered_set<const Finding*> kept;
  const std::vector<RankedFinding> ranked = by_importance(outcomes);
  for (const RankedFinding& each : std::span(ranked).first(count)) kept.insert(each.finding);
  for (Outcome& outcome : outcomes)
    outcome.left_out +=
        std::erase_if(outcome.findings, [&](const Finding& finding) { return !kept.contains(&finding); });
}

std::string document_within(std::size_t most_bytes, std::span<Outcome> outcomes,
                            base::FunctionRef<std::string(std::span<const Outcome>)> document) {
  for (;;) {
    std::string text = document(outcomes);
    const std::size_t count = count_findings(outcomes);
    if (text.size() <= most_bytes || count == 0) return text;
    constexpr double margin = 0.97;
    const double share = margin * static_cast<double>(most_bytes) / static_cast<double>(text.size());
    keep_most_important(outcomes, static_cast<std::size_t>(share * static_cast<double>(count)));
  }
}

std::size_t count_findings(std::span<const Outcome> outcomes) {
  std::size_t count = 0;
  for (const Outcome& outcome : outcomes) count += outcome.findings.size();
  return count;
}

std::size_t count_left_out(std::span<const Outcome> outcomes) {
  std::size_t count = 0;
  for (const Outcome& outcome : outcomes) count += outcome.left_out;
  return count;
}

std::string left_out_sentence(std::size_t count) {
  return fmt::format(
      "Left out to keep this report within its service's limit: the {} of least importance. --format "
      "json has all.",
      counted(count, "finding"));
}

}  // namespace d3map::tools
