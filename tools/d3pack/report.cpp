#include "d3pack/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include <set>
#include "base/escape.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "common/table.hpp"

namespace d3map::tools {
namespace {

using base::Json;
using pack::Item;

/// Some files together.
struct Share {
  std::string name;
  std::size_t files = 0;
  std::uint64_t size = 0;
  std::uint64_t packed_size = 0;

  void add(const Share& other) {
    files += other.files;
    size += other.size;
    packed_size += other.packed_size;
  }
};

std::vector<Share> file_shares(const PackOutcome& outcome) {
  std::vector<Share> shares;
  for (const Item* item : outcome.release.contents.packed())
    shares.push_back(
        {item->path, 1, item->size, outcome.written ? outcome.written->files[shares.size()].packed_size : 0});
  return shares;
}

void sort_by_size(std::vector<Share>& shares) {
  std::ranges::stable_sort(shares, std::greater(),
                           [](const Share& each) { return std::pair(each.packed_size, each.size); });
}

/// Those of one name added up, the largest first.
std::vector<Share> merged(const std::vector<Share>& shares) {
  std::map<std::string, Share> by_name;
  for (const Share& share : shares) by_name.try_emplace(share.name, Share{share.name}).first->second.add(share);
  std::vector<Share> sums;
  sums.reserve(by_name.size());
  for (const auto& [name, sum] : by_name) sums.push_back(sum);
  sort_by_size(sums);
  return sums;
}

std::vector<Share> folder_shares(std::vector<Share> files) {
  for (Share& file : files) {
    const std::size_t slash = file.name.find('/');
    file.name = slash == std::string::npos ? "./" : base::to_lower(file.name.substr(0, slash + 1));
  }
  return merged(files);
}

Share total_of(const std::vector<Share>& shares) {
  Share total{"total"};
  for (const Share& share : shares) total.add(share);
  return total;
}

std::string kilobytes(std::uint64_t bytes) { return std::to_string((bytes + 999) / 1000); }

std::string several(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string share_table(const std::string& heading, const std::vector<Share>& shares, bool counts, bool packed) {
  std::vector<Row> rows{{heading, "files", "kB", "packed kB"}};
  for (const Share& share : shares)
    rows.push_back({share.name, std::to_string(share.files), kilobytes(share.size), kilobytes(share.packed_size)});
  for (Row& row : rows) {
    if (!packed) row.pop_back();
    if (!counts) row.erase(row.begin() + 1);
  }
  return format_table(rows) + '\n';
}

std::string sizes_text(const PackOutcome& outcome, PackDetail detail) {
  const bool packed = outcome.written.has_value();
  std::vector<Share> files = file_shares(outcome), folders = folder_shares(files);
  folders.push_back(total_of(files));
  std::vector<Row> left_out{{"left out", "kB", "why"}};
  std::vector<Share> reasons;
  for (const auto& [key, item] : outcome.release.contents.items()) {
    if (item.is_packed()) continue;
    left_out.push_back({item.path, item.path.ends_with('/') ? "" : kilobytes(item.size), item.left_out});
    reasons.push_back({item.left_out, 1, item.size});
  }
  if (detail == PackDetail::every_file)
    return share_table("file", files, false, packed) + (reasons.empty() ? "" : format_table(left_out) + '\n') +
           share_table("folder", folders, true, packed);
  constexpr std::size_t largest = 5;
  sort_by_size(files);
  files.resize(std::min(files.size(), largest));
  return share_table("folder", folders, true, packed) + share_table("largest", files, false, packed) +
         (reasons.empty() ? "" : share_table("left out", merged(reasons), true, false));
}

/// Errors and leftovers from testing. The other warnings are d3lint's to show.
std::string findings_text(const pack::Release& release, PackDetail detail) {
  constexpr std::size_t most_of_a_rule = 10;
  std::map<std::string_view, std::size_t> counts;
  std::string text;
  for (const Finding& finding : release.findings) {
    const bool is_leftover = finding.rule.starts_with("release-") && detail != PackDetail::errors;
    if ((finding.severity != Severity::error && !is_leftover) || ++counts[finding.rule] > most_of_a_rule) continue;
    Error line = finding;
    line.message = fmt::format("{}: {} [{}]", to_string(finding.severity), finding.message, finding.rule);
    text += fmt::format("{}\n  help: {}\n", base::escape_for_terminal(to_string(line)),
                        base::escape_for_terminal(finding.remedy));
  }
  for (const auto& [rule, count] : counts)
    if (count > most_of_a_rule) text += fmt::format("and {} more of {}\n", count - most_of_a_rule, rule);
  return text.empty() ? text : text + '\n';
}

std::string doubts_text(const pack::Release& release) {
  std::string text;
  const auto is_unshown = [](const Finding& finding) {
    return finding.severity == Severity::warning && !finding.rule.starts_with("release-");
  };
  if (const auto warnings = static_cast<std::size_t>(std::ranges::count_if(release.findings, is_unshown)); warnings > 0)
    text += fmt::format("d3lint has {} for this mission.\n", several(warnings, "warning"));
  if (release.baselined > 0) text += fmt::format("The baseline hides {}.\n", several(release.baselined, "finding"));
  std::map<std::string, std::vector<std::string_view>> rules_by_reason;
  std::set<std::string_view> linted_in_part;
  for (const SkippedRule& skipped : release.skipped) {
    if (skipped.in_part && !skipped.rule.starts_with("compiled-")) {
      linted_in_part.insert(skipped.rule);
    } else {
      rules_by_reason[skipped.reason].emplace_back(skipped.rule);
    }
  }
  if (!linted_in_part.empty())
    text += fmt::format("Checked {} only in part; d3lint -v says why.\n", several(linted_in_part.size(), "rule"));
  for (const auto& [reason, rules] : rules_by_reason)
    text += fmt::format("Skipped {}{} ({}).\n", rules.front(),
                        rules.size() > 1 ? " and " + several(rules.size() - 1, "more rule") : "",
                        base::escape_for_terminal(reason));
  return text;
}

std::string verdict_text(const PackOutcome& outcome) {
  const std::size_t errors = outcome.release.count(Severity::error);
  if (outcome.refused)
    return fmt::format("Not fit to release: {}. Nothing was written; --force packs it anyway.\n",
                       several(errors, "error"));
  const std::string files = several(outcome.release.contents.packed().size(), "file");
  const std::string despite = errors > 0 ? ", in spite of " + several(errors, "error") : "";
  if (!outcome.written) return fmt::format("Would pack {}{}.\n", files, despite);
  return fmt::format("Packed {} into {} ({} kB){}.\n", files, base::escape_for_terminal(outcome.output),
                     kilobytes(outcome.written->size), despite);
}

}  // namespace

std::string pack_text(const PackOutcome& outcome, PackDetail detail) {
  std::string text = findings_text(outcome.release, detail);
  if (detail == PackDetail::errors) return outcome.refused ? text + verdict_text(outcome) : text;
  if (!outcome.refused) text += sizes_text(outcome, detail);
  // The reason for a refusal comes last, where it is seen.
  if (outcome.refused && detail == PackDetail::every_file) text.insert(0, sizes_text(outcome, detail));
  return text + doubts_text(outcome.release) + verdict_text(outcome);
}

std::string pack_json(const PackOutcome& outcome) {
  const pack::Release& release = outcome.release;
  const auto if_written = [&](const Json& value) { return outcome.written ? value : Json(); };
  const auto unless_zero = [](std::size_t value) { return value != 0 ? Json(value) : Json(); };
  Json findings = Json::array(), skipped = Json::array(), files = Json::array(), folders = Json::array(),
       left_out = Json::array();
  for (const Finding& each : release.findings)
    findings.push_back({{"rule", each.rule},
                        {"severity", to_string(each.severity)},
                        {"message", each.message},
                        {"file", each.path},
                        {"line", unless_zero(each.line)},
                        {"column", unless_zero(each.column)},
                        {"remedy", each.remedy}});
  for (const SkippedRule& each : release.skipped) skipped.push_back({{"rule", each.rule}, {"reason", each.reason}});
  for (const auto& [key, item] : release.contents.items()) {
    if (!item.is_packed()) {
      left_out.push_back({{"path", item.path},
                          {"size", item.path.ends_with('/') ? Json() : Json(item.size)},
                          {"reason", item.left_out}});
      continue;
    }
    const pack::Written::File written = outcome.written ? outcome.written->files[files.size()] : pack::Written::File();
    files.push_back({{"path", item.path},
                     {"source", item.location()},
                     {"size", item.size},
                     {"packed_size", if_written(written.packed_size)},
                     {"stored", if_written(written.stored)}});
  }
  for (const Share& each : folder_shares(file_shares(outcome)))
    folders.push_back({{"path", each.name},
                       {"files", each.files},
                       {"size", each.size},
                       {"packed_size", if_written(each.packed_size)}});
  return base::format_json({{"schema", 1},
                            {"mission", outcome.mission},
                            {"output", outcome.output.empty() ? Json() : Json(outcome.output)},
                            {"fit", release.count(Severity::error) == 0},
                            {"written", outcome.written.has_value()},
                            {"size", total_of(file_shares(outcome)).size},
                            {"packed_size", outcome.written ? Json(outcome.written->size) : Json()},
                            {"findings", findings},
                            {"baselined", release.baselined},
                            {"skipped", skipped},
                            {"folders", folders},
                            {"files", files},
                            {"left_out", left_out}}) +
         '\n';
}

}  // namespace d3map::tools
