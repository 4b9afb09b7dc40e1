#include "lint/check.hpp"

#include <algorithm>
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

std::vector<Outcome> run_rules(const Context& context, const Plan& plan) {
  std::vector<Outcome> outcomes;
  std::vector<std::size_t> family_starts;
  bool shapes_needed = false;
  for (const Plan::Step& step : plan.steps) {
    const std::size_t index = outcomes.size();
    if (index == 0 || step.rule->family != plan.steps[index - 1].rule->family) family_starts.push_back(index);
    shapes_needed |= outcomes.emplace_back(admit(*step.rule, context)).runs && step.rule->needs.shapes;
  }
  family_starts.push_back(outcomes.size());

  // Built first, since a thread that waits for one of these cannot help with it.
  base::parallel_for(2, [&](std::size_t task) {
    if (task == 0) static_cast<void>(context.named({}));
    if (task == 1 && shapes_needed) static_cast<void>(context.materials());
  });
  if (shapes_needed) build_shapes(context);

  base::parallel_for(family_starts.size() - 1, [&](std::size_t family) {
    for (std::size_t i = family_starts[family]; i < family_starts[family + 1]; ++i) {
      if (!outcomes[i].runs) continue;
      Findings findings(*plan.steps[i].rule);
      plan.steps[i].rule->check(context, findings);
      outcomes[i] = {findings.take(), findings.skip_reason()};
    }
  });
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
  locate(report.findings, context);

  const auto order = [&](const Finding& finding) {
    const Error& place = finding.place;
    return std::tuple(place.path != context.map().path(), std::string_view(place.path), place.line, place.column);
  };
  std::ranges::stable_sort(report.findings, {}, order);
  return report;
}

}  // namespace d3map::lint
