#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/escape.hpp"
#include "base/vector_text.hpp"
#include "d3query/modes.hpp"
#include "lint/script_rules.hpp"

namespace d3map::tools {
namespace {

using query::Value;

Value finding_value(const Finding& finding) {
  const auto place = [](std::size_t number) { return number > 0 ? Value(number) : Value(); };
  return Value::Record{{"rule", finding.rule},
                       {"severity", to_string(finding.severity)},
                       {"message", finding.message},
                       {"line", place(finding.line)},
                       {"column", place(finding.column)},
                       {"entity", finding.entity},
                       {"primitive", finding.primitive},
                       {"name", finding.name.empty() ? Value() : Value(finding.name)},
                       {"position", finding.position}};
}

std::string finding_text(const Finding& finding) {
  const std::string where = finding.position ? " at (" + base::format_position(*finding.position) + ")" : "";
  Error line = finding;
  line.message = fmt::format("{}: {}{} [{}]", to_string(finding.severity), finding.message, where, finding.rule);
  return base::escape_for_terminal(to_string(line)) + '\n';
}

/// Keeps line ends and tabs.
std::string printed_text(std::string_view text) {
  std::string safe;
  for (std::size_t begin = 0; begin <= text.size();) {
    const std::size_t end = std::min(text.find_first_of("\n\t", begin), text.size());
    safe.append(base::escape_for_terminal(text.substr(begin, end - begin)))
        .push_back(end < text.size() ? text[end] : '\n');
    begin = end + 1;
  }
  return safe;
}

}  // namespace

Result<MapReport> run_script(const Request& request, const lua::Script& script, const query::Selection& selection) {
  const Map& map = selection.level.map();
  Result<lua::ScriptOutput> output =
      lua::run_script(script, {&selection.level, selection.nodes, request.script_arguments, {}, request.script_limits});
  if (!output) {
    Error error = output.error();
    error.message += " (on " + map.path() + ")";
    return error;
  }
  const LintReport checked = lint::findings_of(*output, selection.level);

  Value::List printed, emitted, findings, skipped;
  std::string text;
  for (const Value& item : output->written) {
    const auto* const value = item.get<Value::List>();
    (value != nullptr ? emitted : printed).push_back(value != nullptr ? value->front() : item);
    if (request.format == "text")
      text += printed_text(value != nullptr ? base::format_json(to_json(value->front(), map)) : to_text(item));
  }
  for (const Finding& finding : checked.findings) {
    findings.push_back(finding_value(finding));
    text += finding_text(finding);
  }
  for (const auto& [rule, reason, in_part] : checked.skipped)
    skipped.emplace_back(Value::Record{{"rule", rule}, {"reason", reason}});

  MapReport report;
  if (request.format == "json") {
    const Value fields =
        Value::Record{{"output", emitted}, {"printed", printed}, {"findings", findings}, {"skipped", skipped}};
    report = json_report(map.path(), to_json(fields, map));
  } else if (request.format == "jsonl") {
    for (const auto& [name, items] : {std::pair("output", &emitted), {"printed", &printed}, {"finding", &findings}})
      for (const Value& item : *items)
        report.text += base::format_json_line({{"path", map.path()}, {name, to_json(item, map)}}) + '\n';
  } else {
    report.text = std::move(text);
  }
  for (const auto& [rule, reason, in_part] : checked.skipped)
    report.notes.push_back(fmt::format("{}: {} was skipped: {}", map.path(), rule, reason));

  const std::optional<Severity> threshold = severity_named(request.fail_on);
  const auto fails = [&](const Finding& finding) { return threshold && finding.severity >= *threshold; };
  const auto failure = disappointment(request, map.path(), "count", static_cast<double>(selection.nodes.size()));
  if (failure) report.notes.push_back(*failure);
  if (failure || std::ranges::any_of(checked.findings, fails)) report.exit_code = exit_findings;
  return report;
}

}  // namespace d3map::tools
