#include <fmt/format.h>

#include <filesystem>
#include <map>

#include "base/escape.hpp"
#include "base/paths.hpp"
#include "d3lint/ranking.hpp"

namespace d3map::tools {
namespace {

/// The runner decodes `%XX`. In a property, `:` and `,` would end the value.
std::string escape_for_github(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char c : base::escape_for_terminal(text))
    escaped += special.find(c) == std::string_view::npos ? std::string(1, c) : fmt::format("%{:02X}", int{c});
  return escaped;
}

std::string annotation(std::string_view level, const Error& place, std::string_view title, std::string_view message) {
  const std::string position = place.line > 0 ? fmt::format(",line={},col={}", place.line, place.column) : "";
  return fmt::format("::{} file={}{},title={}::{}\n", level, escape_for_github(path_for_ci(place.path), "%:,"),
                     position, escape_for_github(title, "%:,"), escape_for_github(message, "%"));
}

struct TestCounts {
  std::size_t tests = 0;
  std::size_t failures = 0;
  std::size_t errors = 0;
  std::size_t skipped = 0;

  void add(const Outcome& outcome) {
    const std::size_t failed = outcome.findings.size() + (outcome.left_out > 0 ? 1 : 0);
    tests += std::max<std::size_t>(failed, 1) + outcome.skipped.size();
    failures += failed;
    if (outcome.error) ++errors;
    skipped += outcome.skipped.size();
  }
  std::string attributes() const {
    return fmt::format(R"(tests="{}" failures="{}" errors="{}" skipped="{}")", tests, failures, errors, skipped);
  }
};

std::string test_suite(const Outcome& outcome) {
  using base::escape_for_markup;
  const std::string map = escape_for_markup(outcome.path);
  TestCounts counts;
  counts.add(outcome);
  std::string text = fmt::format("  <testsuite name=\"{}\" {}>\n", map, counts.attributes());
  const auto add_case = [&](std::string_view name, const Error& place, const std::string& body) {
    text += fmt::format(R"(    <testcase classname="{}" name="{}" file="{}")", map, escape_for_markup(name),
                        escape_for_markup(path_for_ci(place.path)));
    if (place.line > 0) text += fmt::format(" line=\"{}\"", place.line);
    text += body.empty() ? "/>\n" : fmt::format(">\n      {}\n    </testcase>\n", body);
  };

  const Error whole_map{.path = outcome.path};
  if (outcome.error) {
    add_case("d3lint", whole_map,
             fmt::format(R"(<error message="{}"/>)", escape_for_markup(to_string(*outcome.error))));
  } else if (outcome.left_out > 0) {
    add_case("d3lint", whole_map,
             fmt::format(R"(<failure message="{}"/>)", escape_for_markup(left_out_sentence(outcome.left_out))));
  } else if (outcome.findings.empty()) {
    add_case("d3lint", whole_map, {});
  }
  // GitLab shows only one of the cases that share a name.
  std::map<std::string, std::size_t> occurrences;
  for (const Finding& finding : outcome.findings) {
    std::string name = finding.name.empty() ? finding.rule : finding.rule + ' ' + finding.name;
    if (const std::size_t occurrence = ++occurrences[name]; occurrence > 1) name += fmt::format(" ({})", occurrence);
    Error described = finding;
    described.message = full_message(finding);
    add_case(name, finding,
             fmt::format(R"(<failure type="{}" message="{}">{}</failure>)", to_string(finding.severity),
                         escape_for_markup(finding.message), escape_for_markup(to_string(described))));
  }
  for (const SkippedRule& each : outcome.skipped)
    add_case(each.rule + " (skipped)", whole_map,
             fmt::format(R"(<skipped message="{}"/>)", escape_for_markup(each.reason)));
  return text + "  </testsuite>\n";
}

}  // namespace

std::string path_for_ci(const std::string& path) {
  const std::filesystem::path normal = std::filesystem::path(path).lexically_normal();
  std::error_code ignored;
  // On Windows a path from the root may lack its drive.
  const std::filesystem::path rooted =
      normal.has_root_directory() ? std::filesystem::absolute(normal, ignored) : normal;
  const std::filesystem::path below = rooted.lexically_relative(std::filesystem::current_path(ignored));
  return base::path_text((below.empty() || *below.begin() == ".." ? normal : below));
}

std::string github_annotations(std::span<const Outcome> outcomes, std::string_view summary) {
  constexpr std::size_t shown_of_each_level = 10;
  std::string text;
  std::map<std::string_view, std::size_t> by_level;
  std::size_t unshown = 0;
  const auto add = [&](std::string_view level, const Error& place, std::string_view title, std::string message) {
    if (++by_level[level] > shown_of_each_level) {
      ++unshown;
      // The log, where it ends up, shows nothing but the message.
      message =
          to_string(Error{fmt::format("{} [{}]", message, title), path_for_ci(place.path), place.line, place.column});
    }
    text += annotation(level, place, title, message);
  };
  for (const Outcome& outcome : outcomes)
    if (outcome.error) add("error", *outcome.error, "d3lint", outcome.error->message);
  for (const auto& [outcome, finding] : by_importance(outcomes))
    add(finding->severity == Severity::info ? "notice" : to_string(finding->severity), *finding, finding->rule,
        full_message(*finding));
  text += summary;
  if (unshown > 0)
    text += fmt::format("GitHub shows only {} annotations of each level. Only in this log: {}.\n", shown_of_each_level,
                        counted(unshown, "finding"));
  return text;
}

std::string junit_document(std::span<const Outcome> outcomes) {
  TestCounts counts;
  std::string suites;
  for (const Outcome& outcome : outcomes) {
    counts.add(outcome);
    suites += test_suite(outcome);
  }
  return fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"d3lint\" {}>\n{}</testsuites>\n",
                     counts.attributes(), suites);
}

}  // namespace d3map::tools
