#include <fmt/format.h>

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <tuple>

#include "base/escape.hpp"
#include "base/json.hpp"
#include "common/node_fields.hpp"
#include "d3lint/ranking.hpp"
#include "d3lint/reference.hpp"

namespace d3map::tools {
namespace {

using base::Json;

Json finding_json(const Finding& finding, const std::string& map) {
  Json fields = Json::object();
  fields.get_ref<Json::object_t&>().reserve(14);
  const auto add = [&](const char* key, Json value) { base::add_member(fields, key, std::move(value)); };
  add("rule", finding.rule);
  add("severity", to_string(finding.severity));
  add("message", finding.message);
  if (finding.path != map) add("file", finding.path);
  add("line", finding.line);
  add("column", finding.column);
  add("entity", number_or_null(finding.entity));
  add("primitive", number_or_null(finding.primitive));
  add("name", text_or_null(finding.name));
  add("position", finding.position ? base::to_json(*finding.position) : Json());
  if (const std::optional<Finding::Viewpoint>& view = finding.viewpoint)
    add("viewpoint", {{"eye", base::to_json(view->eye)}, {"target", base::to_json(view->target)}});
  if (!finding.trail.empty()) {
    Json trail = Json::array();
    for (const Vec3& point : finding.trail) trail.push_back(base::to_json(point));
    add("trail", std::move(trail));
  }
  add("remedy", finding.remedy);
  add("fix", text_or_null(to_string(finding.fix_kind)));
  add("fingerprint", fmt::format("{:016x}", finding.fingerprint));
  return fields;
}

Json outcome_json(const Outcome& outcome) {
  if (outcome.error) return {{"path", outcome.path}, {"error", to_string(*outcome.error)}};
  Json fields{{"path", outcome.path},          {"profile", to_string(outcome.profile)},
              {"findings", Json::array()},     {"skipped", Json::array()},
              {"fixed", outcome.fixed},        {"suppressed", outcome.suppressed},
              {"baselined", outcome.baselined}};
  Json &findings = fields["findings"], &skipped = fields["skipped"];
  for (const Finding& finding : outcome.findings)
    if (!finding.is_of_mission) findings.push_back(finding_json(finding, outcome.path));
  for (const SkippedRule& each : outcome.skipped) skipped.push_back({{"rule", each.rule}, {"reason", each.reason}});
  return fields;
}

/// The findings that belong to no map, and the rules that were skipped for any of the mission's maps.
Json missions_json(std::span<const Outcome> outcomes) {
  Json missions = Json::array();
  std::map<std::string_view, std::size_t> places;
  std::set<std::tuple<std::string_view, std::string_view, std::string_view>> skips;
  for (const Outcome& outcome : outcomes) {
    if (outcome.mission.empty()) continue;
    const auto [place, is_new] = places.try_emplace(outcome.mission, missions.size());
    if (is_new)
      missions.push_back({{"path", outcome.mission}, {"findings", Json::array()}, {"skipped", Json::array()}});
    Json& mission = missions[place->second];
    for (const Finding& finding : outcome.findings)
      if (finding.is_of_mission) mission["findings"].push_back(finding_json(finding, {}));
    for (const SkippedRule& each : outcome.skipped)
      if (skips.emplace(outcome.mission, each.rule, each.reason).second)
        mission["skipped"].push_back({{"rule", each.rule}, {"reason", each.reason}});
  }
  return missions;
}

std::string_view sarif_level(Severity severity) { return severity == Severity::info ? "note" : to_string(severity); }

std::string uri_of(const std::string& path) {
  const std::string shown = path_for_ci(path);
  const std::filesystem::path file(shown);
  if (!file.has_root_directory()) return base::escape_for_url(shown);
  if (!file.has_root_name()) return "file://" + base::escape_for_url(shown);
  // On Windows: a network share, or else a drive, whose colon stays as it is.
  if (shown.starts_with("//")) return "file:" + base::escape_for_url(shown);
  return "file:///" + shown.substr(0, 2) + base::escape_for_url(shown.substr(2));
}

/// SARIF takes `[text](target)` in a message for a link.
Json sarif_message(std::string text) {
  for (std::size_t at = 0; (at = text.find("](", at)) != std::string::npos; at += 3) text.insert(at + 1, " ");
  return {{"text", std::move(text)}};
}

Json sarif_locations(const Error& place) {
  Json physical{{"artifactLocation", {{"uri", uri_of(place.path)}}}};
  if (place.line > 0)
    physical["region"] = {{"startLine", place.line}, {"startColumn", std::max<std::size_t>(place.column, 1)}};
  return Json::array({{{"physicalLocation", std::move(physical)}}});
}

constexpr std::size_t results_that_github_keeps = 5000;

/// That of the files, unless some would be lost.
std::vector<RankedFinding> in_sarif_order(std::span<const Outcome> outcomes) {
  if (count_findings(outcomes) > results_that_github_keeps) return by_importance(outcomes);
  std::vector<RankedFinding> all;
  for (const Outcome& outcome : outcomes)
    for (const Finding& finding : outcome.findings) all.push_back({&outcome, &finding});
  return all;
}

Json sarif_rule(const RuleInfo& rule) {
  const std::string help = explanation(rule);
  return {{"id", rule.id},
          {"shortDescription", {{"text", rule.summary}}},
          {"fullDescription", {{"text", rule.why.empty() ? rule.summary : rule.why}}},
          {"help", {{"text", help}, {"markdown", help}}},
          {"defaultConfiguration", {{"level", sarif_level(rule.severity)}}}};
}

}  // namespace

std::string json_document(std::span<const Outcome> outcomes, bool with_statistics) {
  Json statistics = Json::array(), maps = Json::array();
  for (const Outcome& outcome : outcomes) maps.push_back(outcome_json(outcome));
  Json document{{"schema", 1}};
  if (with_statistics) {
    for (const RuleCount& each : count_by_rule(outcomes))
      statistics.push_back({{"rule", each.rule},
                            {"severity", to_string(each.severity)},
                            {"count", each.count},
                            {"fixable", each.fixable}});
    base::add_member(document, "statistics", std::move(statistics));
  }
  base::add_member(document, "maps", std::move(maps));
  base::add_member(document, "missions", missions_json(outcomes));
  return base::format_json(document) + '\n';
}

std::string sarif_document(std::span<const Outcome> outcomes, std::string_view tool_version) {
  Json rules = Json::array(), results = Json::array(), notifications = Json::array();
  std::map<std::string_view, std::size_t> rule_indices;
  std::set<std::string> skips;
  bool all_read = true;
  for (const Outcome& outcome : outcomes) {
    if (outcome.error) {
      all_read = false;
      notifications.push_back({{"level", "error"},
                               {"message", sarif_message(outcome.error->message)},
                               {"locations", sarif_locations(*outcome.error)}});
    }
    for (const SkippedRule& each : outcome.skipped) skips.insert(skip_sentence(each.rule, each));
  }
  std::map<std::pair<const Outcome*, std::uint64_t>, std::size_t> occurrences;
  for (const auto& [outcome, finding] : in_sarif_order(outcomes)) {
    const auto [index, added] = rule_indices.try_emplace(finding->rule, rules.size());
    if (added) rules.push_back(sarif_rule(*std::ranges::find(outcome->rules, finding->rule, &RuleInfo::id)));
    const std::string fingerprint =
        fmt::format("{:016x}:{}", finding->fingerprint, ++occurrences[{outcome, finding->fingerprint}]);
    // GitHub follows an alert from commit to commit by primaryLocationLineHash alone.
    results.push_back(
        {{"ruleId", finding->rule},
         {"ruleIndex", index->second},
         {"level", sarif_level(finding->severity)},
         {"message", sarif_message(full_message(*finding))},
         {"locations", sarif_locations(*finding)},
         {"partialFingerprints", {{"d3lint/v1", fingerprint}, {"primaryLocationLineHash", fingerprint}}}});
  }
  const auto warn = [&](std::string text) {
    notifications.push_back({{"level", "warning"}, {"message", sarif_message(std::move(text))}});
  };
  if (const std::size_t count = count_left_out(outcomes); count > 0) warn(left_out_sentence(count));
  if (results.size() > results_that_github_keeps)
    warn(fmt::format("GitHub keeps only {} of these {} results.", results_that_github_keeps, results.size()));
  for (const std::string& skip : skips) notifications.push_back({{"level", "note"}, {"message", sarif_message(skip)}});

  Json run{
      {"tool", {{"driver", {{"name", "d3lint"}, {"version", tool_version}, {"rules", std::move(rules)}}}}},
      {"invocations",
       Json::array({{{"executionSuccessful", all_read}, {"toolExecutionNotifications", std::move(notifications)}}})},
      {"columnKind", "unicodeCodePoints"},
      {"results", std::move(results)}};
  Json document{
      {"$schema", "https://json.schemastore.org/sarif-2.1.0.json"}, {"version", "2.1.0"}, {"runs", Json::array()}};
  document["runs"].push_back(std::move(run));
  return base::format_json(document) + '\n';
}

std::string rule_list_json(std::span<const RuleInfo> rules) {
  Json list = Json::array();
  for (const RuleInfo& rule : rules) {
    const std::optional<Severity> severity = rule.chosen;
    list.push_back({{"rule", rule.id},
                    {"family", rule.heading},
                    {"severity", to_string(severity.value_or(rule.severity))},
                    {"enabled", severity.has_value()},
                    {"fix", text_or_null(to_string(rule.fix))},
                    {"needs_game", rule.needs_game},
                    {"summary", rule.summary},
                    {"why", rule.why},
                    {"remedy", rule.remedy}});
  }
  return base::format_json({{"schema", 1}, {"rules", std::move(list)}}) + '\n';
}

}  // namespace d3map::tools
