#include "report/finding_data.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "lint/highlights.hpp"
#include "lint/locate.hpp"
#include "lint/registry.hpp"
#include "report/page_json.hpp"
#include "scene/placement.hpp"
#include "world/world.hpp"

namespace d3map::report {
namespace {

constexpr std::size_t most_findings_of_a_rule = 1000;

/// Writes findings, and counts them by rule.
class FindingWriter {
 public:
  explicit FindingWriter(const LevelState& level) : level_(level) {}

  /// `aside` says why d3lint does not report it.
  void add(const Finding& finding, const RuleInfo& rule, const std::string& aside = {}) {
    RuleUse& use = rules_.try_emplace(rule.id, RuleUse{rule}).first->second;
    if (++use.count > most_findings_of_a_rule) return;
    const std::size_t group =
        groups_.try_emplace({rule.id, finding.severity, finding.likeness()}, groups_.size()).first->second;
    Json json{{"rule", finding.rule},
              {"id", fmt::format("{:x}", finding.fingerprint >> 24)},
              {"group", group},
              {"severity", to_string(finding.severity)},
              {"message", finding.message},
              {"name", finding.name},
              {"line", finding.line},
              {"entity", or_null(finding.entity)},
              {"primitive", or_null(finding.primitive)}};
    if (finding.path != level_.map().path()) json["file"] = finding.path;
    if (finding.remedy != rule.remedy) json["remedy"] = finding.remedy;
    if (!aside.empty()) json["aside"] = aside;
    if (!finding.trail.empty()) json["trail"] = points_json(finding.trail);
    if (finding.position) json["position"] = to_json(*finding.position);
    if (finding.viewpoint)
      json["viewpoint"] = {{"eye", to_json(finding.viewpoint->eye)}, {"target", to_json(finding.viewpoint->target)}};
    add_shape(finding, json);
    findings_.push_back(std::move(json));
  }

  Json finish() && {
    Json rules = Json::array();
    for (const auto& [id, use] : rules_)
      rules.push_back({{"id", id},
                       {"summary", use.rule.summary},
                       {"why", use.rule.why},
                       {"remedy", use.rule.remedy},
                       {"omitted", use.count - std::min(use.count, most_findings_of_a_rule)}});
    return {{"findings", std::move(findings_)}, {"rules", std::move(rules)}};
  }

 private:
  struct RuleUse {
    RuleInfo rule;
    std::size_t count = 0;
  };

  /// The page has only the faces that can be seen, so a brush is given whole.
  void add_shape(const Finding& finding, Json& json) const {
    Finding shown;
    shown.highlights = finding.highlights;
    if (finding.entity && finding.primitive)
      if (const std::optional<Primitive> primitive = level_.map().primitive(*finding.entity, *finding.primitive)) {
        json["bounds"] = to_json(level_.scene().bounds(*primitive));
        const std::optional<Brush> brush = primitive->as<Brush>();
        if (brush && std::ranges::count(shown.highlights, lint::HighlightRole::subject, &Finding::Highlight::role) == 0)
          lint::highlight(shown, lint::HighlightRole::subject, *brush, level_);
      }
    constexpr auto roles = std::to_array<std::string_view>({"fault", "subject", "other"});
    for (const Finding::Highlight& each : shown.highlights)
      json["highlights"].push_back(
          {{"role", roles.at(static_cast<std::size_t>(each.role))}, {"polygon", points_json(each.polygon)}});
  }

  const LevelState& level_;
  Json findings_ = Json::array();
  std::map<std::string, RuleUse> rules_;
  std::map<std::tuple<std::string, Severity, std::string>, std::size_t> groups_;
};

std::string why_unreported(const LintReport& report, const std::string& rule) {
  const auto skipped = std::ranges::find(report.skipped, rule, &SkippedRule::rule);
  if (skipped != report.skipped.end()) return fmt::format("d3lint skips this rule: {}.", skipped->reason);
  if (std::ranges::count(report.rules_off, rule) > 0) return "d3lint does not report this: the rule is switched off.";
  if (report.baselined + report.suppressed == 0) return "d3lint does not report this: the map has a worse fault.";
  return "d3lint does not report this: the baseline or a `d3lint_ignore` key accepts it.";
}

/// The page's header gives the verdict on the hull, so the list must explain it even where d3lint is silent.
void add_unreported_verdict(const LevelState& level, const LintReport& report, FindingWriter& writer) {
  const world::World& world = level.world();
  const bool leaks = world.verdict() == Verdict::leaks;
  if (level.is_fragment() || !(leaks || world.verdict() == Verdict::no_entity_inside)) return;
  const std::string id = leaks ? "leak" : "no-entity-inside";
  if (std::ranges::count(report.findings, id, &Finding::rule) > 0) return;

  const lint::Registry registry;
  const lint::Rule& rule = *registry.find(id);
  lint::Findings found(rule, registry.rules());
  rule.check(level, found);
  if (found.drafts().empty() && !leaks) found.add_to_map("no entity is in open space");
  if (found.drafts().empty())
    for (const world::Leak& leak : world.leaks()) {
      lint::Draft& finding = found.add(leak.entity, "the brushes alone do not keep this entity from the void");
      finding.trail = leak.path;
      if (leak.gap) finding.position = leak.gap->position;
    }
  lint::locate(found.drafts(), level);
  const RuleInfo info{.id = id, .summary = rule.summary, .why = rule.why, .remedy = rule.remedy};
  for (const lint::Draft& finding : found.drafts()) writer.add(finding, info, why_unreported(report, id));
}

}  // namespace

Json lint_json(const LevelState& level, const LintReport& report) {
  FindingWriter writer(level);
  add_unreported_verdict(level, report, writer);
  Json totals{{"error", 0}, {"warning", 0}, {"info", 0}}, skipped = Json::array();
  for (const Finding& finding : report.findings) {
    Json& total = totals[std::string(to_string(finding.severity))];
    total = total.get<std::size_t>() + 1;
    writer.add(finding, *std::ranges::find(report.rules, finding.rule, &RuleInfo::id));
  }
  for (const SkippedRule& each : report.skipped) skipped.push_back({{"rule", each.rule}, {"reason", each.reason}});
  Json json = std::move(writer).finish();
  json["totals"] = std::move(totals);
  json["skipped"] = std::move(skipped);
  return json;
}

}  // namespace d3map::report
