// What d3merge leaves for a person to settle.
#include "game/merge_marker.hpp"
#include "lint/rules/support.hpp"

namespace d3map::lint {
namespace {

void check_merge_conflicts(const LevelState& level, Findings& out) {
  for (const Entity entity : level.map().entities()) {
    const std::optional<std::string_view> about = entity.find(game::merge_conflict_key);
    if (!about) continue;
    std::string message = fmt::format("a merge conflict is not settled: {}", *about);
    if (entity.find(game::merge_ours_key))
      message += fmt::format(" (ours {}, theirs {})", base::in_quotes(entity.value(game::merge_ours_key)),
                             base::in_quotes(entity.value(game::merge_theirs_key)));
    out.add(entity, game::merge_conflict_key, std::move(message));
  }
}

}  // namespace

Rules merge_rules() {
  return {
      {.id = "merge-conflict",
       .severity = Severity::error,
       .summary = "A marker that d3merge has left for a conflict",
       .why =
           "Both sides of a merge changed the same thing. The map has ours; the marker's keys say what theirs did, and "
           "it holds their version of a brush or patch.",
       .remedy = "Make the map as it should be and delete the marker. While git is still merging, `d3merge --ours` or "
                 "`--theirs` settles all at once.",
       .check = check_merge_conflicts},
  };
}

}  // namespace d3map::lint
