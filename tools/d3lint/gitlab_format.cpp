// GitLab's Code Quality report.
#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>

#include "base/escape.hpp"
#include "base/file_change.hpp"
#include "base/json.hpp"
#include "d3lint/ranking.hpp"

namespace d3map::tools {
namespace {

class QualityReport {
 public:
  /// GitLab shows one issue for each fingerprint, and tells by it which are new in a merge request.
  void add(std::string_view rule, std::string_view severity, const Error& place, const std::string& description,
           std::uint64_t identity) {
    const std::string path = path_for_ci(place.path);
    const std::string stem =
        fmt::format("{:08x}{:016x}", base::Digest::of(path + ' ' + std::string(rule)).checksum, identity);
    issues_.push_back({{"description", description},
                       {"check_name", rule},
                       {"fingerprint", fmt::format("{}{:08x}", stem, occurrences_[stem]++)},
                       {"severity", severity},
                       {"location", {{"path", path}, {"lines", {{"begin", std::max<std::size_t>(place.line, 1)}}}}}});
  }

  std::string text() const { return base::format_json(issues_) + '\n'; }

 private:
  base::Json issues_ = base::Json::array();
  std::map<std::string, std::size_t> occurrences_;
};

}  // namespace

std::string gitlab_document(std::span<const Outcome> outcomes) {
  QualityReport report;
  for (const Outcome& outcome : outcomes) {
    if (outcome.error)
      report.add("d3lint", "blocker", *outcome.error, base::escape_for_terminal(outcome.error->message), 0);
    if (outcome.left_out > 0)
      report.add("d3lint", "info", {.path = outcome.path}, left_out_sentence(outcome.left_out), 1);
  }
  for (const auto& [outcome, finding] : by_importance(outcomes)) {
    const char* const severity = finding->severity == Severity::error     ? "critical"
                                 : finding->severity == Severity::warning ? "minor"
                                                                          : "info";
    report.add(finding->rule, severity, *finding, full_message(*finding), finding->fingerprint);
  }
  return report.text();
}

}  // namespace d3map::tools
