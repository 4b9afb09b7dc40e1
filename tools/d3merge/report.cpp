#include "d3merge/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/escape.hpp"
#include "common/node_fields.hpp"

namespace d3map::tools {
namespace {

using base::Json;
using merge::Conflict;

std::string line(std::string_view label, std::string_view style, const std::string& text, bool color) {
  const std::string padded = fmt::format("{:<10}", label);
  return (color ? fmt::format("\x1b[{}m{}\x1b[0m", style, padded) : padded) + base::escape_for_terminal(text) + '\n';
}

std::string at(const Vec3& position) { return " at (" + base::format_position(position, 0) + ')'; }

std::string count_of(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string conflict_text(const Conflict& conflict, bool color) {
  const bool is_open = !conflict.marker.empty();
  std::string text = line(is_open ? "conflict" : "settled", is_open ? "31" : "32",
                          conflict.subject + at(conflict.position) + ": " + conflict.aspect, color);
  const auto add = [&](std::string_view side, const std::optional<std::string>& value) {
    const std::string shown = !value                                 ? "no such key"
                              : conflict.kind == Conflict::Kind::key ? '"' + *value + '"'
                                                                     : *value;
    text += line("", "", fmt::format("  {:<7}{}", side, shown), false);
  };
  if (conflict.kind == Conflict::Kind::side_file) return text;
  if (conflict.kind == Conflict::Kind::key) add("base", conflict.base);
  add("ours", conflict.ours);
  add("theirs", conflict.theirs);
  return is_open ? text + line("", "", "  marker " + conflict.marker, false) : text;
}

std::string advice(const MergeResult& result, Context context) {
  const std::vector<Conflict>& conflicts = result.merged.conflicts();
  if (std::ranges::count(conflicts, Conflict::Kind::side_file, &Conflict::kind) > 0)
    return "Git could not have the side file merged. Run `d3merge --finish` now, before anyone opens the map.\n";
  return fmt::format(
      "The map has ours, and a marker entity for each conflict, in DarkRadiant's layer \"merge_conflicts\" if it has\n"
      "a side file. Settle each and delete its marker{}. Or settle all at once: {}.\n",
      context == Context::git ? ", then `git add` the map and its side file" : "",
      context == Context::git ? "`d3merge --ours` or `d3merge --theirs`" : "merge again with --ours or --theirs");
}

Json optional_text(const std::optional<std::string>& text) { return text ? Json(*text) : Json(); }

}  // namespace

std::string merge_text(const std::string& path, const MergeResult& result, Context context, bool color) {
  const std::size_t open = result.open_conflicts(), settled = result.merged.conflicts().size() - open;
  std::string text = base::escape_for_terminal(path) + ": " + (open > 0 ? count_of(open, "conflict") : "merged");
  if (settled > 0) text += ", " + count_of(settled, "conflict") + " settled";
  if (!result.damage.empty()) text += ", " + count_of(result.damage.size(), "thing") + " to check";
  text += '\n';
  for (const Conflict& conflict : result.merged.conflicts()) text += conflict_text(conflict, color);
  for (const merge::Damage& damage : result.damage)
    text += line("check", "33", fmt::format("{}{}: {}", to_string(damage.kind), at(damage.position), damage.message),
                 color);
  for (const merge::Renaming& renaming : result.merged.renamings())
    text += line("renamed", "36",
                 fmt::format("{} of theirs to {}, as ours has that name too", renaming.from, renaming.to), color);
  if (!result.merged.renamings().empty()) text += "Their links follow the new names. Scripts and GUIs do not.\n";
  return open > 0 ? text + advice(result, context) : text;
}

void log_lines(std::string_view text) {
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    log_note(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
}

Json merge_json(const std::string& path, const MergeResult& result) {
  Json conflicts = Json::array(), renamed = Json::array(), damage = Json::array();
  for (const Conflict& conflict : result.merged.conflicts())
    conflicts.push_back({{"kind", to_string(conflict.kind)},
                         {"subject", conflict.subject},
                         {"aspect", conflict.aspect},
                         {"position", base::to_json(conflict.position)},
                         {"base", optional_text(conflict.base)},
                         {"ours", optional_text(conflict.ours)},
                         {"theirs", optional_text(conflict.theirs)},
                         {"marker", text_or_null(conflict.marker)}});
  for (const merge::Renaming& renaming : result.merged.renamings())
    renamed.push_back({{"from", renaming.from}, {"to", renaming.to}});
  for (const merge::Damage& each : result.damage)
    damage.push_back(
        {{"kind", to_string(each.kind)}, {"message", each.message}, {"position", base::to_json(each.position)}});
  return {{"path", path}, {"conflicts", conflicts}, {"renamed", renamed}, {"damage", damage}};
}

std::string merge_document(Json maps) { return base::format_json({{"schema", 1}, {"maps", std::move(maps)}}) + '\n'; }

}  // namespace d3map::tools
