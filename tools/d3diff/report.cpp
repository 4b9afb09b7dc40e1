#include "d3diff/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/escape.hpp"
#include "base/json.hpp"
#include "common/node_fields.hpp"
#include "d3diff/filter.hpp"
#include "game/effective_keys.hpp"
#include "scene/numbering.hpp"

namespace d3map::tools {
namespace {

using base::Json;
using diff::Change;
using diff::ChangeKind;

/// GitHub refuses a comment of more than 65,536 characters.
constexpr std::size_t markdown_table_bytes = 50'000;
constexpr std::size_t line_width = 120;

std::string styled(std::string_view text, std::string_view style, bool color) {
  return color ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
}

std::string_view style_of(ChangeKind kind) {
  return kind == ChangeKind::added ? "32" : kind == ChangeKind::removed ? "31" : "33";
}

Json side_json(const std::optional<Node>& node) {
  if (!node) return nullptr;
  Json side = node_json(*node);
  side.erase("kind");
  side["line"] = node->location().line;
  return side;
}

Json text_json(std::optional<std::string_view> text) { return text ? Json(*text) : Json(); }

/// An entity that comes or goes brings or takes all its keys.
Json keys_json(const Change& change) {
  Json keys = Json::array();
  const auto add = [&](const diff::KeyChange& key) {
    keys.push_back({{"key", key.key}, {"old", text_json(key.before)}, {"new", text_json(key.after)}});
  };
  std::ranges::for_each(change.keys, add);
  if (change.kind == ChangeKind::keys) return keys;
  for (const KeyValue& pair : game::effective_keys(*change.node().as<Entity>()))
    add(change.after ? diff::KeyChange{pair.key, std::nullopt, pair.value} : diff::KeyChange{pair.key, pair.value});
  return keys;
}

std::string line_text(const diff::SummaryLine& line, bool color) {
  std::string subject = line.position.empty() ? line.subject : line.subject + ' ' + line.position;
  if (!line.location.empty()) subject += " in " + line.location;
  std::string text = styled(fmt::format("{:<11}", verb(line.kind)), style_of(line.kind), color);
  text += base::escape_for_terminal(subject);
  const bool fits = line.details.size() == 1 && 13 + subject.size() + line.details.front().size() <= line_width;
  for (const std::string& more : line.details)
    text += (fits ? ": " : "\n             ") + base::escape_for_terminal(more);
  return text + '\n';
}

std::string markdown_row(const diff::SummaryLine& line) {
  std::string details;
  for (const std::string& more : line.details) details += (details.empty() ? "" : "<br>") + markdown_code(more);
  return fmt::format("| {} | {} | {}{} | {} |\n", verb(line.kind), markdown_code(line.subject), line.position,
                     line.location.empty() ? "" : " in " + markdown_code(line.location), details);
}

}  // namespace

std::string diff_text(const std::string& title, const diff::Summary& summary, bool color) {
  std::string text = fmt::format("{}\n{}\n", styled(base::escape_for_terminal(title), "1", color), summary.totals);
  for (const diff::Section& section : summary.sections) {
    text += '\n';
    if (!section.heading.empty()) text += styled(base::escape_for_terminal(section.heading), "1", color) + '\n';
    for (const diff::SummaryLine& line : section.lines) text += line_text(line, color);
  }
  return text;
}

std::string markdown_code(std::string_view text) {
  std::string content;
  std::size_t run = 0, longest_run = 0;
  for (const char c : base::escape_for_terminal(text)) {
    run = c == '`' ? run + 1 : 0;
    longest_run = std::max(longest_run, run);
    // A backslash before the bar's own would cancel it in some renderers.
    if (c == '|') content += content.ends_with('\\') ? " \\" : "\\";
    content += c;
  }
  const std::string fence(longest_run + 1, '`'), padding(longest_run > 0 || content.empty() ? " " : "");
  return fence + padding + content + padding + fence;
}

std::string diff_markdown(const std::string& title, const diff::Summary& summary, diff::Detail detail,
                          std::size_t written) {
  std::string text = fmt::format("### {}\n\n{}\n", markdown_code(title), summary.totals);
  std::size_t left = 0;
  for (const diff::Section& section : summary.sections) left += section.lines.size();
  for (const diff::Section& section : summary.sections) {
    std::string head = section.heading.empty() ? "" : "\n#### " + markdown_code(section.heading) + '\n';
    head += "\n| Change | What | Where | Details |\n|---|---|---|---|\n";
    for (const diff::SummaryLine& line : section.lines) {
      const std::string row = std::exchange(head, {}) + markdown_row(line);
      if (detail == diff::Detail::grouped && written + text.size() + row.size() > markdown_table_bytes)
        return text + fmt::format("\nand {} more, which `d3diff --all` lists\n", left);
      text += row;
      --left;
    }
  }
  return text;
}

Json change_json(const std::string& path, const Change& change, std::string_view location) {
  const Node node = change.node();
  const Entity entity = *scene::entity_of(node);
  Json json{{"change", to_string(change.kind)},
            {"kind", to_string(node.kind())},
            {"name", entity.name().empty() ? Json() : Json(entity.name())},
            {"classname", entity.classname()},
            {"path", path},
            {"position", change.bounds.empty() ? Json() : base::to_json(change.bounds.center())},
            {"location", text_or_null(location)},
            {"old", side_json(change.before)},
            {"new", side_json(change.after)}};
  const bool whole_entity = node == entity && (!change.before || !change.after);
  if (whole_entity) json["primitives"] = entity.child_count();
  if (whole_entity || change.kind == ChangeKind::keys) json["keys"] = keys_json(change);
  if (change.kind == ChangeKind::keys) json["gameplay"] = has_gameplay_keys(change);
  if (const std::optional<diff::Turn>& turn = change.turn)
    json["turn"] = {
        {"degrees", turn->degrees}, {"axis", base::to_json(turn->axis)}, {"scale", base::to_json(turn->scale)}};
  if (change.kind == ChangeKind::moved) json["offset"] = base::to_json(change.offset);
  if (change.kind == ChangeKind::retextured) {
    Json& materials = json["materials"] = Json::array();
    for (const diff::MaterialChange& swap : change.materials)
      materials.push_back({{"old", swap.before}, {"new", swap.after}, {"faces", swap.parts}});
    json["realigned"] = change.realigned;
  }
  return json;
}

}  // namespace d3map::tools
