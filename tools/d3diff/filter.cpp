#include "d3diff/filter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/escape.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "diff/keys.hpp"
#include "diff/summary.hpp"

namespace d3map::tools {
namespace {

constexpr auto change_kinds = std::to_array<std::string_view>(
    {"added", "removed", "renamed", "moved", "turned", "keys", "gameplay", "reshaped", "retextured", "reparented"});
constexpr auto node_kinds = std::to_array<std::string_view>({"entity", "brush", "patch", "mesh"});

std::optional<std::string> read_kinds(const std::string& list, std::set<std::string_view>& changes,
                                      std::set<std::string_view>& nodes) {
  const std::string lower = base::to_lower(list);
  for (const std::string_view word : base::split_words(lower)) {
    // The text output calls a change of keys so.
    const auto change = std::ranges::find(change_kinds, word == "changed" ? "keys" : word);
    const auto node = std::ranges::find(node_kinds, word);
    if (change == change_kinds.end() && node == node_kinds.end())
      return fmt::format("there is no kind {}; the kinds are {}, {}", base::in_quotes(word),
                         fmt::join(change_kinds, ", "), fmt::join(node_kinds, ", "));
    change != change_kinds.end() ? changes.insert(*change) : nodes.insert(*node);
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> Filter::only(const std::string& kinds) {
  return read_kinds(kinds, only_changes_, only_nodes_);
}

std::optional<std::string> Filter::ignore(const std::string& kinds) { return read_kinds(kinds, ignored_, ignored_); }

bool Filter::admits(NodeKind node, std::initializer_list<std::string_view> kinds) const {
  const auto any_in = [&](const std::set<std::string_view>& set) {
    return std::ranges::any_of(kinds, [&](std::string_view kind) { return set.contains(kind); });
  };
  return (only_changes_.empty() || any_in(only_changes_)) && !any_in(ignored_) &&
         (only_nodes_.empty() || only_nodes_.contains(to_string(node))) && !ignored_.contains(to_string(node));
}

void Filter::apply(std::vector<diff::Change>& changes) const {
  for (diff::Change& change : changes) {
    if (change.kind != diff::ChangeKind::keys) continue;
    const bool turn_admitted = admits(NodeKind::entity, {"moved", "turned"});
    std::erase_if(change.keys, [&](const diff::KeyChange& key) {
      if (is_part_of_turn(change, key)) return !turn_admitted;
      return !admits(NodeKind::entity, {"keys", diff::is_gameplay_key(key.key) ? "gameplay" : ""});
    });
    if (!turn_admitted) change.turn.reset();
  }
  std::erase_if(changes, [&](const diff::Change& change) {
    if (change.kind == diff::ChangeKind::keys) return change.keys.empty();
    return !admits(change.node().kind(), {to_string(change.kind), change.turn ? "turned" : ""});
  });
}

}  // namespace d3map::tools
