#include "d3cull/budgets.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace d3map::tools {
namespace {

using Limit = std::optional<std::size_t>;

Limit first_of(const Limit& option, const Limit& setting) { return option ? option : setting; }

Limit limit_of(const Stage& stage, measure::Measure measure) {
  switch (measure) {
    case measure::Measure::triangles: return first_of(stage.options().max_triangles, stage.budgets().view_triangles);
    case measure::Measure::batches: return first_of(stage.options().max_batches, stage.budgets().view_batches);
    case measure::Measure::lights: return first_of(stage.options().max_lights, stage.budgets().view_lights);
  }
  return std::nullopt;
}

Limit surface_budget(const Stage& stage) {
  return first_of(stage.options().max_surface_lights, stage.budgets().surface_lights);
}

}  // namespace

Verdicts::Verdicts(const Stage& stage, std::span<const measure::CostedView> views) : stage_(stage), things_("view") {
  for (const measure::Measure measure : measure::all_measures) {
    const Limit limit = limit_of(stage, measure);
    if (!limit) continue;
    Verdict& verdict = verdicts_.emplace_back(Verdict{to_string(measure), *limit});
    for (const measure::CostedView& view : views) {
      verdict.most = std::max(verdict.most, view.cost[measure]);
      if (view.cost[measure] > *limit) ++verdict.over;
    }
  }
}

Verdicts::Verdicts(const Stage& stage, const measure::LightRanking& ranking) : stage_(stage), things_("surface") {
  if (const Limit limit = surface_budget(stage))
    verdicts_.push_back({"surface-lights", *limit, ranking.surfaces.empty() ? 0 : ranking.surfaces.front().lights,
                         ranking.surfaces_above(*limit)});
}

base::Json Verdicts::json() const {
  base::Json list = base::Json::array();
  for (const Verdict& verdict : verdicts_)
    list.push_back(
        {{"measure", verdict.measure}, {"limit", verdict.limit}, {"most", verdict.most}, {"over", verdict.over}});
  return list;
}

std::string Verdicts::describe(const Verdict& verdict) const {
  if (verdict.over == 0)
    return fmt::format("{} {}: kept, with at most {}", verdict.measure, verdict.limit, verdict.most);
  return fmt::format("{} {}: EXCEEDED by {} {}{}, with up to {}", verdict.measure, verdict.limit, verdict.over, things_,
                     verdict.over == 1 ? "" : "s", verdict.most);
}

std::string Verdicts::text() const {
  std::string text;
  for (const Verdict& verdict : verdicts_) text += "  budget   " + describe(verdict) + '\n';
  return text;
}

MapReport Verdicts::judge(MapReport report) const {
  for (const Verdict& verdict : verdicts_) {
    if (verdict.over == 0) continue;
    report.exit_code = exit_findings;
    if (stage_.options().common.format != "text")
      report.notes.push_back(stage_.map().path() + ": budget " + describe(verdict));
  }
  return report;
}

std::size_t surface_light_limit(const Stage& stage) {
  return surface_budget(stage).value_or(measure::advised_lights_per_surface);
}

}  // namespace d3map::tools
