#include "lint/check.hpp"

#include <algorithm>
#include <atomic>
#include <functional>
#include <tuple>
#include <unordered_map>

#include "assets/game.hpp"
#include "base/parallel.hpp"
#include "base/words.hpp"
#include "format/reader.hpp"
#include "geometry/shapes.hpp"
#include "lint/locate.hpp"
#include "scene/numbering.hpp"

namespace d3map::lint {
namespace {

struct Outcome {
  std::vector<Finding> findings;
  std::string skip_reason;
  bool runs = false;
};

Outcome admit(const Rule& rule, const Context& context) {
  if (rule.needs.whole_map && context.is_fragment()) return {};
  if (rule.needs.whole_game && !context.game().is_whole()) return {.skip_reason = base_game_needed(context)};
  if (rule.needs.sound_syntax && !context.subject().reading.errors.empty())
    return {.skip_reason = "needs a map without syntax errors"};
  return {.runs = true};
}

void build_shapes(const Context& context) {
  for (const Entity entity : context.map().entities())
    if (const Children<Brush> brushes = entity.brushes(); brushes.begin() != brushes.end())
      return static_cast<void>(context.shapes().shape(*brushes.begin()));
}

void run_rule(const Rule& rule, const Context& context, Outcome& outcome) {
  Findings findings(rule);
  rule.check(context, findings);
  outcome = {findings.take(), findings.skip_reason()};
  locate(outcome.findings, context);
}

/// The steps of each family, from and up to. Those that need shapes take longest, and of them the world's, the last.
std::vector<std::pair<std::size_t, std::size_t>> slowest_first(const Plan& plan) {
  std::vector<std::pair<std::size_t, std::size_t>> families;
  for (std::size_t i = plan.steps.size(); i-- > 0;) {
    if (families.empty() || plan.steps[i].rule->family != plan.steps[i + 1].rule->family)
      families.emplace_back(i, i + 1);
    families.back().first = i;
  }
  std::stable_partition(families.begin(), families.end(),
                        [&](const auto& family) { return plan.steps[family.second - 1].rule->needs.shapes; });
  return families;
}

/// Each thread takes the next job when it is free. The first is the caller's, since the others can help with that
/// job's loops once they are done, while the caller could not help with theirs.
void run_in_turn(const std::vector<std::function<void()>>& jobs) {
  std::atomic<std::size_t> next = 1;
  base::parallel_for(std::min(base::thread_count(), jobs.size()), [&](std::size_t thread) {
    if (thread == 0) jobs[0]();
    for (std::size_t job = next++; job < jobs.size(); job = next++) jobs[job]();
  });
}

std::vector<Outcome> run_rules(const Context& context, const Plan& plan) {
  std::vector<Outcome> outcomes;
  bool shapes_needed = false;
  for (const Plan::Step& step : plan.steps)
    shapes_needed |= outcomes.emplace_back(admit(*step.rule, context)).runs && step.rule->needs.shapes;

  // Built first, since a thread that waits for one of these cannot help with it.
  base::parallel_for(2, [&](std::size_t task) {
    if (task == 0) static_cast<void>(context.named({}));
    if (task == 1 && shapes_needed) static_cast<void>(context.materials());
  });
  if (shapes_needed) build_shapes(context);

  std::vector<std::function<void()>> jobs;
  for (const auto& [begin, end] : slowest_first(plan)) {
    jobs.emplace_back([&, first = begin, last = end] {
      for (std::size_t i = first; i < last; ++i)
        if (outcomes[i].runs) run_rule(*plan.steps[i].rule, context, outcomes[i]);
    });
    for (std::size_t i = begin; i < end; ++i)
      if (const Rule* rule = plan.steps[i].rule; outcomes[i].runs && rule->prepare)
        jobs.emplace_back([&context, rule] { rule->prepare(context); });
  }
  run_in_turn(jobs);
  return outcomes;
}

bool follows_from_syntax_error(const Finding& finding) {
  const std::optional<Entity> entity = finding.node ? scene::entity_of(*finding.node) : std::nullopt;
  return entity && scene::record(*entity).damaged;
}

/// Reads each entity's key once, however many findings the entity has.
class Suppressions {
 public:
  explicit Suppressions(const Map& map) : world_(map.entity(0)) {}

  bool cover(const Finding& finding) {
    const std::optional<Entity> entity = finding.node ? scene::entity_of(*finding.node) : world_;
    if (!entity || finding.rule->id == "syntax") return false;
    const auto [names, added] = names_.try_emplace(entity->id());
    if (added) names->second = base::split_words(entity->value(suppression_key));
    return std::ranges::any_of(names->second, [&](std::string_view name) { return names_rule(name, *finding.rule); });
  }

 private:
  std::optional<Entity> world_;
  std::unordered_map<std::uint32_t, std::vector<std::string_view>> names_;
};

}  // namespace

Report check(const Context& context, const Plan& plan) {
  Report report{plan.registry};
  Suppressions suppressions(context.map());
  std::vector<Outcome> outcomes = run_rules(context, plan);
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    const Plan::Step& step = plan.steps[i];
    if (!outcomes[i].skip_reason.empty()) report.skipped.push_back({step.rule, std::move(outcomes[i].skip_reason)});
    for (Finding& finding : outcomes[i].findings) {
      if (follows_from_syntax_error(finding)) continue;
      if (suppressions.cover(finding)) {
        ++report.suppressed;
        continue;
      }
      finding.severity = step.severity.value_or(finding.severity);
      if (!finding.fix) finding.fix_kind = FixKind::none;
      report.findings.push_back(std::move(finding));
    }
  }

  const auto order = [&](const Finding& finding) {
    const Error& place = finding.place;
    return std::tuple(place.path != context.map().path(), std::string_view(place.path), place.line, place.column);
  };
  std::ranges::stable_sort(report.findings, {}, order);
  return report;
}

}  // namespace d3map::lint
