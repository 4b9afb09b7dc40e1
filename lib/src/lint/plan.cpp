#include "lint/plan.hpp"

#include "base/function_ref.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "lint/findings.hpp"

namespace d3map::lint {
namespace {

class Chooser {
 public:
  explicit Chooser(const Registry& registry) : registry_(registry) {
    for (const Rule& rule : registry.rules()) states_.push_back({{&rule}, rule.on_by_default});
  }

  void apply(const config::RuleChoice& choice) {
    if (choice.select) {
      // A map that cannot be read must not pass because the rules that were chosen could not run.
      for (State& state : states_) state.on &= state.step.rule->id == "syntax";
      turn(*choice.select, true);
    }
    turn(choice.extend_select, true);
    for (const config::RuleChoice::Level& each : choice.levels) {
      const std::optional<Severity> severity = severity_named(each.level.text);
      for_each(each.rule, [&](State& state) {
        state.on = severity.has_value();
        if (severity) state.step.severity = severity;
      });
    }
    turn(choice.ignore, false);
  }

  Result<std::vector<Plan::Step>> steps() const {
    if (error_) return *error_;
    std::vector<Plan::Step> steps;
    for (const State& state : states_)
      if (state.on) steps.push_back(state.step);
    return steps;
  }

 private:
  struct State {
    Plan::Step step;
    bool on;
  };

  void turn(const std::vector<config::Word>& names, bool on) {
    for (const config::Word& name : names) for_each(name, [&](State& state) { state.on = on; });
  }

  void for_each(const config::Word& name, base::FunctionRef<void(State&)> change) {
    bool found = false;
    for (State& state : states_) {
      if (!names_rule(name.text, *state.step.rule)) continue;
      change(state);
      found = true;
    }
    if (found || error_) return;
    error_ = name.place;
    error_->message = no_such_rule(name.text, registry_.rules());
  }

  const Registry& registry_;
  std::vector<State> states_;
  std::optional<Error> error_;
};

}  // namespace

std::optional<Severity> Plan::severity_of(const Rule& rule) const {
  for (const Step& step : steps)
    if (step.rule == &rule) return step.severity.value_or(rule.severity);
  return std::nullopt;
}

bool names_rule(std::string_view name, const Rule& rule) {
  return base::same_ignoring_case(name, "all") || base::matches_glob(rule.id, name);
}

std::string no_such_rule(std::string_view name, std::span<const Rule> rules) {
  base::Suggestion suggestion(name);
  for (const Rule& rule : rules) suggestion.offer(rule.id);
  return base::no_such_rule(name, suggestion.best());
}

RuleInfo Plan::info(const Rule& rule) const {
  return {rule.id,  rule.heading, rule.severity, rule.on_by_default, severity_of(rule),     rule.summary,
          rule.why, rule.remedy,  rule.fix,      rule.fix_summary,   rule.needs.whole_game, rule.needs.whole_map};
}

Result<Plan> make_plan(const Registry& registry, const config::Settings& settings, const config::RuleChoice& last) {
  Chooser chooser(registry);
  for (const config::RuleChoice& choice : settings.rule_choices) chooser.apply(choice);
  chooser.apply(last);
  Result<std::vector<Plan::Step>> steps = chooser.steps();
  if (!steps) return steps.error();
  return Plan{registry.rules(), std::move(*steps)};
}

}  // namespace d3map::lint
