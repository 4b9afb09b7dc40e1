#include "d3lint/formats.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/escape.hpp"
#include "common/log.hpp"
#include "math/json.hpp"

namespace d3map::tools {

std::string report_text(const lint::Report& report) {
  std::string text;
  for (const lint::Finding& finding : report.findings) {
    Error head = finding.place;
    head.message = fmt::format("{}: {} [{}]", to_string(finding.severity), finding.message, finding.rule->id);
    text += base::escape_for_terminal(to_string(head)) + '\n' + excerpt_lines(head);
  }
  return text;
}

base::Json report_json(const lint::Report& report) {
  const auto number = [](std::optional<std::size_t> value) { return value ? base::Json(*value) : base::Json(); };
  base::Json findings = base::Json::array(), skipped = base::Json::array();
  for (const lint::Finding& finding : report.findings)
    findings.push_back({{"rule", finding.rule->id},
                        {"severity", to_string(finding.severity)},
                        {"message", finding.message},
                        {"line", finding.place.line},
                        {"column", finding.place.column},
                        {"entity", number(finding.place.entity)},
                        {"primitive", number(finding.place.primitive)},
                        {"name", finding.name.empty() ? base::Json() : base::Json(finding.name)},
                        {"position", finding.position ? math::to_json(*finding.position) : base::Json()}});
  for (const lint::Skipped& each : report.skipped)
    skipped.push_back({{"rule", each.rule->id}, {"reason", each.reason}});
  return {{"findings", std::move(findings)}, {"skipped", std::move(skipped)}};
}

}  // namespace d3map::tools
