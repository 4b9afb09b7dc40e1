#include "d3lint/reference.hpp"

#include <fmt/format.h>

#include <utility>

namespace d3map::tools {
namespace {

std::string paragraph(std::string text) {
  constexpr std::size_t width = 100;
  for (std::size_t line = 0; text.size() - line > width;) {
    std::size_t space = text.rfind(' ', line + width);
    if (space == std::string::npos || space < line) space = text.find(' ', line);
    if (space == std::string::npos) break;
    text[space] = '\n';
    line = space + 1;
  }
  return '\n' + text + '\n';
}

/// A summary is plain text, in which Markdown must not find a tag or the end of a table's cell.
std::string as_markdown(std::string_view text) {
  std::string escaped;
  for (const char c : text) escaped.append(c == '|' || c == '<' ? "\\" : "").push_back(c);
  return escaped;
}

}  // namespace

std::string_view to_string(FixKind kind) {
  return kind == FixKind::safe ? "safe" : kind == FixKind::unsafe ? "unsafe" : "";
}

std::string explanation(const RuleInfo& rule) {
  std::string facts = fmt::format("{}. Severity: {}.", rule.summary, to_string(rule.severity));
  if (!rule.on_by_default) facts += " Off by default.";
  if (rule.needs_game) facts += " Needs the base game or a catalog.";
  if (rule.needs_whole_map) facts += " Not applied to prefabs.";
  std::string text = paragraph(facts).substr(1);
  if (!rule.why.empty()) text += paragraph(rule.why);
  if (!rule.remedy.empty()) text += paragraph("What to do: " + rule.remedy);
  if (rule.fix != FixKind::none)
    text +=
        paragraph(fmt::format("`--fix{}`: {}", rule.fix == FixKind::unsafe ? " --unsafe-fixes" : "", rule.fix_summary));
  return text;
}

std::string reference(std::span<const RuleInfo> rules) {
  std::string text =
      "# Lint rules\n\n"
      "The rules of [d3lint](lint.md). `d3lint --explain RULE` shows one of them, and `make rules` writes this page\n"
      "from their definitions in `lib/src/lint/rules`.\n\n"
      "| Rule | Default | Fix | Finds |\n|---|---|---|---|\n";
  for (const RuleInfo& rule : rules)
    text += fmt::format("| [{0}](#{0}) | {1} | {2} | {3} |\n", rule.id,
                        rule.on_by_default ? to_string(rule.severity) : "off", to_string(rule.fix),
                        as_markdown(rule.summary));
  std::string_view family;
  for (const RuleInfo& rule : rules) {
    if (std::exchange(family, rule.heading) != rule.heading) text += fmt::format("\n## {}\n", family);
    text += fmt::format("\n### {}\n\n{}", rule.id, explanation(rule));
  }
  return text;
}

}  // namespace d3map::tools
