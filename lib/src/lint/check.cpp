#include "lint/check.hpp"

#include <algorithm>
#include <functional>
#include <tuple>
#include <unordered_map>

#include "base/parallel.hpp"
#include "base/paths.hpp"
#include "base/words.hpp"
#include "geometry/shapes.hpp"
#include "level/sight_of.hpp"
#include "lint/locate.hpp"

namespace d3map::lint {
namespace {

/// Whether the rule is to run. If it should but cannot, it is listed as skipped.
bool admit(const Rule& rule, const LevelState& level, Findings& out) {
  if (rule.needs.whole_map && level.is_fragment()) return false;
  if (rule.needs.whole_game && !level.game().is_whole()) {
    out.skip(base_game_needed(level));
  } else if (rule.needs.sound_syntax && !level.reading().errors.empty()) {
    out.skip("needs a map without syntax errors");
  }
  return !out.skipped();
}

void build_shapes(const LevelState& level) {
  for (const Entity entity : level.map().entities())
    if (const Children<Brush> brushes = entity.brushes(); brushes.begin() != brushes.end())
      return static_cast<void>(level.shapes().shape(*brushes.begin()));
}

/// What each step has found.
std::vector<Findings> run_steps(const LevelState& level, const Plan& plan) {
  std::vector<Findings> found;
  std::vector<std::size_t> before_world, after_world;
  bool shapes_needed = false, world_needed = false, sight_needed = false;
  for (std::size_t step = 0; step < plan.steps.size(); ++step) {
    const Rule& rule = *plan.steps[step].rule;
    if (!admit(rule, level, found.emplace_back(rule, plan.all_rules))) continue;
    world_needed |= rule.needs.world;
    sight_needed |= rule.needs.sight;
    (rule.needs.world || rule.needs.sight ? after_world : before_world).push_back(step);
    shapes_needed |= rule.needs.shapes || rule.needs.world || rule.needs.sight;
  }
  const auto run = [&](std::size_t step) {
    plan.steps[step].rule->check(level, found[step]);
    locate(found[step].drafts(), level);
  };

  // What rules share is built before they run, since a thread that waits for it could not help with it.
  base::parallel_for(2, [&](std::size_t task) {
    if (task == 0) static_cast<void>(level.spawns());
    if (task == 1 && shapes_needed) static_cast<void>(level.materials());
  });
  if (shapes_needed) build_shapes(level);
  base::parallel_for(3, [&](std::size_t task) {
    if (task == 0 && world_needed) static_cast<void>(level.world());
    if (task == 2 && sight_needed) static_cast<void>(level::sight_of(level));
    if (task == 1) base::parallel_for(before_world.size(), [&](std::size_t i) { run(before_world[i]); });
  });
  base::parallel_for(after_world.size(), [&](std::size_t i) { run(after_world[i]); });
  return found;
}

bool follows_from_syntax_error(const Draft& finding) {
  const std::optional<Entity> entity = finding.node ? scene::entity_of(*finding.node) : std::nullopt;
  return entity && scene::record(*entity).damaged;
}

/// Reads each entity's key once, however many findings the entity has.
class Suppressions {
 public:
  explicit Suppressions(const Map& map) : world_(map.entity(0)) {}

  bool cover(const Draft& finding) {
    if (finding.other_source != nullptr && comment_covers(finding)) return true;
    const std::optional<Entity> entity = finding.node ? scene::entity_of(*finding.node) : world_;
    if (!entity || finding.rule == "syntax") return false;
    const auto [names, added] = names_.try_emplace(entity->id());
    if (added) names->second = base::split_words(entity->value(suppression_key));
    return std::ranges::any_of(names->second,
                               [&](std::string_view name) { return names_rule(name, *finding.definition); });
  }

 private:
  /// By line: the rules that a comment names at the end of that line, or alone on the line before.
  using Comments = std::unordered_multimap<std::size_t, std::string_view>;

  static Comments comments_in(const base::SourceText& source) {
    Comments comments;
    const std::string_view text = source.text();
    for (std::size_t at = text.find(suppression_key); at != std::string_view::npos;
         at = text.find(suppression_key, at)) {
      const std::size_t start = text.find_last_of("\r\n", at) + 1,
                        end = std::min(text.find_first_of("\r\n", at), text.size());
      const std::string_view before = base::trim(text.substr(start, at - start));
      std::string_view names = text.substr(at, end - at).substr(suppression_key.size());
      if (names.starts_with(':')) names.remove_prefix(1);
      const bool is_alone =
          before == "//" ||
          (start == 0 && before.substr(static_cast<std::size_t>(source.start() - text.data())) == "//");
      const std::size_t line = source.position(text.data() + at).line;
      for (const std::string_view name : base::split_words(before.ends_with("//") ? names : std::string_view())) {
        comments.emplace(line, name);
        if (is_alone) comments.emplace(line + 1, name);
      }
      at = end;
    }
    return comments;
  }

  bool comment_covers(const Draft& finding) {
    const auto [comments, added] = comments_.try_emplace(finding.other_source);
    if (added) comments->second = comments_in(*finding.other_source);
    const auto [first, last] = comments->second.equal_range(finding.line);
    return std::any_of(first, last,
                       [&](const auto& comment) { return names_rule(comment.second, *finding.definition); });
  }

  std::unordered_map<const base::SourceText*, Comments> comments_;
  std::optional<Entity> world_;
  std::unordered_map<std::uint32_t, std::vector<std::string_view>> names_;
};

}  // namespace

Checked run_rules(const LevelState& level, const Plan& plan) {
  Checked checked{{level.map().path()}};
  checked.report.mission = base::path_text(level.game().sources().mission);
  Suppressions suppressions(level.map());
  std::vector<Findings> found = run_steps(level, plan);
  for (std::size_t i = 0; i < found.size(); ++i) {
    const Plan::Step& step = plan.steps[i];
    if (found[i].skipped()) checked.report.skipped.push_back(*found[i].skipped());
    if (!found[i].drafts().empty()) checked.report.rules.push_back(plan.info(*step.rule));
    for (Draft& finding : found[i].drafts()) {
      if (follows_from_syntax_error(finding)) continue;
      if (suppressions.cover(finding)) {
        ++checked.report.suppressed;
        continue;
      }
      finding.severity = step.severity.value_or(finding.severity);
      if (!finding.fix) finding.fix_kind = FixKind::none;
      checked.drafts.push_back(std::move(finding));
    }
  }
  const auto order = [&](const Draft& finding) {
    const bool is_ranked = finding.definition->needs.sight;
    return std::tuple(finding.path != level.map().path(), std::string_view(finding.path), is_ranked,
                      is_ranked ? 0 : finding.line, is_ranked ? 0 : finding.column);
  };
  std::ranges::stable_sort(checked.drafts, {}, order);
  // A script may be compiled both at start-up and with the map.
  const auto is_repeat = [&](const Draft& a, const Draft& b) {
    return a.other_source != nullptr && order(a) == order(b) && a.fingerprint == b.fingerprint;
  };
  checked.drafts.erase(std::unique(checked.drafts.begin(), checked.drafts.end(), is_repeat), checked.drafts.end());
  return checked;
}

LintReport check(const LevelState& level, const Plan& plan) {
  Checked checked = run_rules(level, plan);
  checked.report.findings.assign(std::move_iterator(checked.drafts.begin()), std::move_iterator(checked.drafts.end()));
  for (const Rule& rule : plan.all_rules)
    if (!plan.severity_of(rule)) checked.report.rules_off.push_back(rule.id);
  return std::move(checked.report);
}

}  // namespace d3map::lint
