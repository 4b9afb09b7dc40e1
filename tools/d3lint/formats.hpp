// The ways of writing results.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "d3map/lint.hpp"

namespace d3map::tools {

/// What came of one input.
struct Outcome : LintReport {
  /// If there is one, only the path is filled in.
  std::optional<Error> error;
  Profile profile = Profile::doom3;
  std::size_t fixed = 0;
  /// Findings that were dropped to keep a report small enough.
  std::size_t left_out = 0;
  std::string diff;
  /// For the log.
  std::string note;
};

/// `entity 12 "door", primitive 3, at 10 20 30`, without the parts that are unknown.
std::string whereabouts(const Finding& finding);
/// The message, the whereabouts and the remedy, for a format that has one field for them.
std::string full_message(const Finding& finding);

struct TextStyle {
  bool color = false;
  bool grouped = true;
};

std::string findings_text(const Outcome& outcome, const TextStyle& style);
/// What was found, fixed, hidden and skipped, in a few lines.
std::string summary_text(std::span<const Outcome> outcomes, bool names_skipped_rules);

struct RuleCount {
  std::string rule;
  Severity severity;
  std::size_t count = 0;
  std::size_t fixable = 0;
};
/// The most frequent first.
std::vector<RuleCount> count_by_rule(std::span<const Outcome> outcomes);
std::string statistics_text(std::span<const RuleCount> counts);

std::string json_document(std::span<const Outcome> outcomes, bool with_statistics);
std::string sarif_document(std::span<const Outcome> outcomes, std::string_view tool_version);
std::string junit_document(std::span<const Outcome> outcomes);
std::string gitlab_document(std::span<const Outcome> outcomes);
/// The most important first, then the summary, then how many of them GitHub will not show.
std::string github_annotations(std::span<const Outcome> outcomes, std::string_view summary);

std::string rule_list_text(std::span<const RuleInfo> rules);
std::string rule_list_json(std::span<const RuleInfo> rules);

/// From the working directory if it is below that, since CI services match paths against the repository.
std::string path_for_ci(const std::string& path);
/// Says that the rules were skipped, or checked only in part, and why.
std::string skip_sentence(std::string_view rules, const SkippedRule& skipped);
/// "1 error", "2 errors"
std::string counted(std::size_t count, std::string_view noun);

}  // namespace d3map::tools
