#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include "base/escape.hpp"
#include "base/vector_text.hpp"
#include "common/log.hpp"
#include "common/table.hpp"
#include "d3lint/formats.hpp"
#include "d3lint/reference.hpp"

namespace d3map::tools {
namespace {

using Group = std::vector<const Finding*>;

/// In the order of each group's first finding.
std::vector<Group> groups_of(const std::vector<Finding>& findings, bool grouped) {
  std::vector<Group> groups;
  std::map<std::tuple<std::string_view, Severity, std::string_view>, std::size_t> by_cause;
  for (const Finding& finding : findings) {
    const auto [known, added] =
        by_cause.try_emplace({finding.rule, finding.severity, finding.likeness()}, groups.size());
    (added || !grouped ? groups.emplace_back() : groups[known->second]).push_back(&finding);
  }
  return groups;
}

std::string painted(std::string_view text, std::string_view code, const TextStyle& style) {
  const std::string safe = base::escape_for_terminal(text);
  return style.color ? fmt::format("\x1b[{}m{}\x1b[0m", code, safe) : safe;
}

std::string place_text(const Error& place) { return fmt::format("{}:{}:{}", place.path, place.line, place.column); }

std::string group_text(const Group& group, const TextStyle& style) {
  constexpr std::array<std::string_view, 3> severity_colors{"1;36", "1;33", "1;31"};
  constexpr std::size_t repeats_shown = 4;
  const Finding& first = *group.front();
  std::string text = fmt::format("{} {} {} {}\n", painted(place_text(first) + ':', "1", style),
                                 painted(std::string(to_string(first.severity)) + ':',
                                         severity_colors[static_cast<std::size_t>(first.severity)], style),
                                 base::escape_for_terminal(first.message), painted('[' + first.rule + ']', "2", style));
  const auto add_line = [&](const std::string& line) { text += "  " + base::escape_for_terminal(line) + '\n'; };
  text += excerpt_lines(first, "  | ");
  if (const std::string where = whereabouts(first); !where.empty()) add_line(where);

  const std::size_t shown = group.size() <= repeats_shown + 2 ? group.size() : repeats_shown + 1;
  for (const Finding* repeat : std::span(group).first(shown).subspan(1)) {
    const std::string where = whereabouts(*repeat);
    add_line(fmt::format("also {}{}{}", place_text(*repeat), where.empty() ? "" : ": " + where,
                         repeat->message == first.message ? "" : ": " + repeat->message));
  }
  if (shown < group.size()) add_line(fmt::format("and {} more; --no-group shows them", group.size() - shown));

  std::string help = first.remedy;
  if (first.fix_kind != FixKind::none) help += first.fix_kind == FixKind::safe ? " (--fix)" : " (--fix --unsafe-fixes)";
  if (!help.empty()) text += fmt::format("  {} {}\n", painted("help:", "32", style), base::escape_for_terminal(help));
  return text + '\n';
}

std::string joined(const std::vector<std::string>& parts) {
  std::string text;
  for (const std::string& part : parts) text.append(text.empty() ? "" : ", ").append(part);
  return text;
}

std::string skipped_text(std::span<const Outcome> outcomes, bool names_rules) {
  std::map<std::pair<std::string, bool>, std::set<std::string>> by_reason;
  for (const Outcome& outcome : outcomes)
    for (const SkippedRule& each : outcome.skipped) by_reason[{each.reason, each.in_part}].insert(each.rule);
  std::set<std::string> in_part;
  if (!names_rules && std::ranges::count_if(by_reason, [](const auto& each) { return each.first.second; }) > 1) {
    for (auto& [reason, rules] : by_reason)
      if (reason.second) in_part.merge(rules);
    std::erase_if(by_reason, [](const auto& each) { return each.first.second; });
  }
  std::string text;
  for (const auto& [reason, rules] : by_reason) {
    const bool is_listed = names_rules || rules.size() == 1;
    const std::string which = is_listed ? joined({rules.begin(), rules.end()}) : counted(rules.size(), "rule");
    text += base::escape_for_terminal(skip_sentence(which, {{}, reason.first, reason.second}));
    text += is_listed ? "\n" : " -v lists them.\n";
  }
  if (!in_part.empty())
    text += fmt::format("Checked {} only in part. -v says what was left unjudged.\n", counted(in_part.size(), "rule"));
  return text;
}

}  // namespace

std::string whereabouts(const Finding& finding) {
  std::string text;
  if (finding.entity) text += fmt::format("entity {}", *finding.entity);
  if (!finding.name.empty()) text += ' ' + base::in_quotes(finding.name);
  if (finding.primitive) text += fmt::format(", primitive {}", *finding.primitive);
  if (finding.position) text += (text.empty() ? "at " : ", at ") + base::format_position(*finding.position);
  if (finding.viewpoint) text += ", seen from " + base::format_position(finding.viewpoint->eye);
  return text;
}

std::string full_message(const Finding& finding) {
  const std::string where = whereabouts(finding);
  return base::escape_for_terminal(fmt::format("{}{}{}{}{}", finding.message, where.empty() ? "" : " (" + where + ")",
                                               finding.message.ends_with('?') && where.empty() ? "" : ".",
                                               finding.remedy.empty() ? "" : " ", finding.remedy));
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string skip_sentence(std::string_view rules, const SkippedRule& skipped) {
  return skipped.in_part ? fmt::format("Checked {} {}.", rules, skipped.reason)
                         : fmt::format("Skipped {} ({}).", rules, skipped.reason);
}

std::string findings_text(const Outcome& outcome, const TextStyle& style) {
  std::string text;
  for (const Group& group : groups_of(outcome.findings, style.grouped)) text += group_text(group, style);
  return text;
}

std::string summary_text(std::span<const Outcome> outcomes, bool names_skipped_rules) {
  std::map<Severity, std::size_t, std::greater<>> by_severity;
  std::map<FixKind, std::size_t> by_fix;
  std::size_t maps = 0, fixed = 0, baselined = 0, suppressed = 0;
  for (const Outcome& outcome : outcomes) {
    if (!outcome.error) ++maps;
    fixed += outcome.fixed;
    baselined += outcome.baselined;
    suppressed += outcome.suppressed;
    for (const Finding& finding : outcome.findings) {
      ++by_severity[finding.severity];
      ++by_fix[finding.fix_kind];
    }
  }
  if (maps == 0 && !outcomes.empty()) return {};

  std::vector<std::string> found, hidden, fixes;
  for (const auto& [severity, count] : by_severity)
    found.push_back(severity == Severity::info ? fmt::format("{} info", count) : counted(count, to_string(severity)));
  if (baselined > 0) hidden.push_back(fmt::format("{} in the baseline", baselined));
  if (suppressed > 0) hidden.push_back(fmt::format("{} suppressed", suppressed));
  if (by_fix[FixKind::safe] > 0) fixes.push_back(fmt::format("{} with --fix", by_fix[FixKind::safe]));
  if (by_fix[FixKind::unsafe] > 0)
    fixes.push_back(fmt::format("{} with --fix --unsafe-fixes", by_fix[FixKind::unsafe]));

  std::string text = fixed > 0 ? fmt::format("Fixed {}. ", fixed) : "";
  text += fmt::format("{} in {}", found.empty() ? "No findings" : joined(found), counted(maps, "map"));
  text += hidden.empty() ? "." : fmt::format(" (not shown: {}).", joined(hidden));
  if (!fixes.empty()) text += fmt::format(" Fixable: {}.", joined(fixes));
  return text + '\n' + skipped_text(outcomes, names_skipped_rules);
}

std::vector<RuleCount> count_by_rule(std::span<const Outcome> outcomes) {
  std::map<std::pair<std::string_view, Severity>, RuleCount> by_rule;
  for (const Outcome& outcome : outcomes) {
    for (const Finding& finding : outcome.findings) {
      RuleCount& count =
          by_rule.try_emplace({finding.rule, finding.severity}, RuleCount{finding.rule, finding.severity})
              .first->second;
      ++count.count;
      if (finding.fix_kind != FixKind::none) ++count.fixable;
    }
  }
  std::vector<RuleCount> counts;
  counts.reserve(by_rule.size());
  for (const auto& [key, count] : by_rule) counts.push_back(count);
  std::ranges::stable_sort(counts, std::greater<>(), &RuleCount::count);
  return counts;
}

std::string statistics_text(std::span<const RuleCount> counts) {
  if (counts.empty()) return {};
  std::vector<Row> rows{{"count", "rule", "severity", "fixable"}};
  for (const RuleCount& each : counts)
    rows.push_back({std::to_string(each.count), each.rule, std::string(to_string(each.severity)),
                    each.fixable > 0 ? std::to_string(each.fixable) : ""});
  return format_table(rows, "") + '\n';
}

std::string rule_list_text(std::span<const RuleInfo> rules) {
  std::vector<Row> rows{{"rule", "severity", "fix", "finds"}};
  for (const RuleInfo& rule : rules) {
    const std::optional<Severity> severity = rule.chosen;
    rows.push_back({rule.id, std::string(severity ? to_string(*severity) : "off"), std::string(to_string(rule.fix)),
                    rule.summary});
  }
  return format_table(rows, "");
}

}  // namespace d3map::tools
