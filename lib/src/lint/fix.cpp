#include "lint/fix.hpp"

#include <algorithm>
#include <unordered_map>

namespace d3map::lint {
namespace {

/// One fix can bring on another, as when a new name calls for a `model` key, but not for long.
constexpr std::size_t most_rounds = 10;
/// Each edit of a key goes over all the keys of its entity.
constexpr std::size_t most_fixes_per_entity = 1000;

Status apply_round(Map& map, std::vector<Draft>& findings) {
  // In the registry's order: the fixes for `engine-syntax` need a primitive's text as it was read.
  std::ranges::stable_sort(findings, std::less<>(), &Draft::definition);
  std::unordered_map<std::uint32_t, std::size_t> edits;
  for (const Draft& finding : findings) {
    const Node node = finding.node.value_or(map.root());
    // Faces are known by their index, which any edit may change. Keys are known by name.
    const std::size_t most = node.as<Primitive>() ? 1 : most_fixes_per_entity;
    if (!node.exists() || edits[node.id()] >= most) continue;
    const std::size_t revision = scene::revision(map);
    if (Status fixed = finding.fix(map); !fixed) return fixed;
    if (scene::revision(map) != revision) ++edits[node.id()];
  }
  return success;
}

}  // namespace

Result<std::size_t> apply_fixes(Level& level, const Plan& plan, FixKind allowed,
                                base::FunctionRef<void(std::vector<Draft>&)> filter) {
  Map& map = level.map();
  std::size_t fixable_at_start = 0;
  // Writing it would lose the parts that were not read.
  if (!level.syntax_errors().empty()) return fixable_at_start;
  Plan fixing = plan;
  std::erase_if(fixing.steps,
                [&](const Plan::Step& step) { return step.rule->fix == FixKind::none || step.rule->fix > allowed; });
  for (std::size_t round = 0; round < most_rounds; ++round) {
    Result<Checked> checked = level::inspect<Checked>(
        level, level::Detail::triangles, [&](const LevelState& state) { return run_rules(state, fixing); });
    if (!checked) return checked.error();
    filter(checked->drafts);
    std::erase_if(checked->drafts,
                  [&](const Draft& draft) { return draft.fix_kind == FixKind::none || draft.fix_kind > allowed; });
    if (round == 0) fixable_at_start = checked->drafts.size();
    const std::size_t revision = scene::revision(map);
    if (const Status applied = apply_round(map, checked->drafts); !applied) return applied.error();
    if (scene::revision(map) == revision) break;
  }
  return fixable_at_start;
}

}  // namespace d3map::lint
