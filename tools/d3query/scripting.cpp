#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "audit/script/script_rules.hpp"
#include "base/escape.hpp"
#include "d3query/modes.hpp"
#include "math/vector_text.hpp"

namespace d3map::tools {
namespace {

using audit::Value;

Value finding_value(const lint::Finding& finding) {
  const auto place = [](std::size_t number) { return number > 0 ? Value(number) : Value(); };
  return Value::Record{{"rule", finding.rule->id},
                       {"severity", to_string(finding.severity)},
                       {"message", finding.message},
                       {"line", place(finding.place.line)},
                       {"column", place(finding.place.column)},
                       {"entity", finding.place.entity},
                       {"primitive", finding.place.primitive},
                       {"name", finding.name.empty() ? Value() : Value(finding.name)},
                       {"position", finding.position}};
}

std::string finding_text(const lint::Finding& finding) {
  const std::string where = finding.position ? " at (" + math::format_position(*finding.position) + ")" : "";
  Error line = finding.place;
  line.message = fmt::format("{}: {}{} [{}]", to_string(finding.severity), finding.message, where, finding.rule->id);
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

Result<MapReport> run_script(const Request& request, const audit::Script& script, const audit::Selection& selection) {
  const Map& map = selection.context.map();
  Result<audit::ScriptOutput> output = audit::run_script(
      script, {&selection.context, selection.nodes, request.script_arguments, {}, request.script_limits});
  if (!output) {
    Error error = output.error();
    error.message += " (on " + map.path() + ")";
    return error;
  }
  const lint::Report checked = findings_of(*output, selection.context);

  Value::List printed, emitted, findings, skipped;
  std::string text;
  for (const Value& item : output->written) {
    const auto* const value = item.get<Value::List>();
    (value != nullptr ? emitted : printed).push_back(value != nullptr ? value->front() : item);
    if (request.format == "text")
      text += printed_text(value != nullptr ? base::format_json(to_json(value->front(), map)) : to_text(item));
  }
  for (const lint::Finding& finding : checked.findings) {
    findings.push_back(finding_value(finding));
    text += finding_text(finding);
  }
  for (const auto& [rule, reason] : checked.skipped)
    skipped.emplace_back(Value::Record{{"rule", rule->id}, {"reason", reason}});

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
  for (const auto& [rule, reason] : checked.skipped)
    report.notes.push_back(fmt::format("{}: {} was skipped: {}", map.path(), rule->id, reason));

  const std::optional<lint::Severity> threshold = lint::severity_named(request.fail_on);
  const auto fails = [&](const lint::Finding& finding) { return threshold && finding.severity >= *threshold; };
  const auto failure = disappointment(request, map.path(), "count", static_cast<double>(selection.nodes.size()));
  if (failure) report.notes.push_back(*failure);
  if (failure || std::ranges::any_of(checked.findings, fails)) report.exit_code = exit_findings;
  return report;
}

}  // namespace d3map::tools
