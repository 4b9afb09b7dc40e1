#include "lint/baseline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "base/json.hpp"
#include "base/os.hpp"
#include "base/paths.hpp"
#include "base/source_text.hpp"
#include "base/text.hpp"

namespace d3map::lint {
namespace {

using base::Json;

constexpr std::string_view format_name = "d3lint-baseline";

std::uint64_t parse_fingerprint(const std::string& text) {
  std::uint64_t value = 0;
  const char* const end = text.data() + text.size();
  if (text.size() != 16 || std::from_chars(text.data(), end, value, 16).ptr != end)
    throw std::invalid_argument("a fingerprint is not 16 hexadecimal digits");
  return value;
}

const Json::array_t& list_at(const Json& object, const char* key) {
  return object.at(key).get_ref<const Json::array_t&>();
}

/// What comes before the last folder `maps` in a map's path.
std::string folder_of_mission(const std::string& map) {
  const std::string path = '/' + base::to_lower(map);
  return path.substr(0, path.rfind("/maps/"));
}

}  // namespace

Result<Baseline> read_baseline(const std::filesystem::path& file) {
  Result<base::Bytes> bytes = base::read_file(file);
  if (!bytes) return bytes.error();
  return Baseline::parse(std::move(*bytes), base::path_text(file));
}

Result<Baseline> Baseline::parse(base::Bytes bytes, const std::string& path) {
  const base::SourceText source(std::move(bytes), path);
  const auto damaged = [&](const char* at, std::string_view cause) {
    return source.error_at(
        at, fmt::format("the baseline is damaged: {}; restore it, or delete it and use --write-baseline", cause));
  };
  try {
    const Json document = Json::parse(base::to_valid_utf8(source.text()));
    if (!document.is_object() || document.value("format", "") != format_name)
      return Error{"this is not a baseline; d3lint --write-baseline makes one", path};
    if (const double found = document.at("schema").get<double>(); found != version)
      return Error{fmt::format("the baseline has version {}, and this d3lint reads version {}", found, version), path};
    Baseline baseline;
    for (const Json& map : list_at(document, "maps")) {
      std::string map_path = map.at("path").get<std::string>();
      std::ranges::replace(map_path, '\\', '/');
      Entries& entries = baseline.maps_[map_path];
      for (const Json& finding : list_at(map, "findings")) {
        Entry& entry = entries[parse_fingerprint(finding.at("fingerprint").get<std::string>())];
        entry = {finding.at("rule").get<std::string>(), finding.value("name", ""),
                 entry.count + finding.value("count", Json(1U)).get_ref<const Json::number_unsigned_t&>()};
      }
    }
    return baseline;
  } catch (const Json::parse_error& error) {
    const std::size_t offset = std::min(std::max<std::size_t>(error.byte, 1) - 1, source.text().size());
    const bool conflict = source.text().find("\n<<<<<<< ") != std::string_view::npos;
    return damaged(source.text().data() + offset, conflict ? "it holds a merge conflict" : "this is not valid JSON");
  } catch (const Json::exception&) {
    return damaged(nullptr, "a field is missing or has the wrong type");
  } catch (const std::invalid_argument& error) {
    return damaged(nullptr, error.what());
  }
}

std::string Baseline::to_json() const {
  std::string text = fmt::format("{{\n  \"schema\": {},\n  \"format\": \"{}\",\n  \"maps\": [", version, format_name);
  std::string_view map_separator = "\n";
  for (const auto& [path, entries] : maps_) {
    std::vector<std::string> lines;
    for (const auto& [fingerprint, entry] : entries) {
      Json finding{{"rule", entry.rule}};
      if (!entry.name.empty()) finding["name"] = entry.name;
      finding["fingerprint"] = fmt::format("{:016x}", fingerprint);
      if (entry.count != 1) finding["count"] = entry.count;
      lines.push_back(base::format_json_line(finding));
    }
    std::ranges::sort(lines);
    text += fmt::format("{}    {{\"path\": {}, \"findings\": [", std::exchange(map_separator, ",\n"),
                        base::format_json_line(path));
    for (const std::string& line : lines) text.append(&line == &lines.front() ? "\n      " : ",\n      ").append(line);
    text += lines.empty() ? "]}" : "\n    ]}";
  }
  return text + "\n  ]\n}\n";
}

void Baseline::record(const std::string& map, const std::vector<Finding>& findings,
                      std::span<const std::string> rules_not_run) {
  Entries& entries = maps_[base::to_valid_utf8(map)];
  std::erase_if(entries, [&](const auto& entry) { return std::ranges::count(rules_not_run, entry.second.rule) == 0; });
  for (const Finding& finding : findings) entries.erase(finding.fingerprint);
  for (const Finding& finding : findings) {
    Entry& entry = entries[finding.fingerprint];
    entry = {finding.rule, finding.identified_by_cause ? finding.cause : finding.name, entry.count + 1};
  }
}

void Baseline::forget_if(base::FunctionRef<bool(const std::string&)> is_gone) {
  std::erase_if(maps_, [&](const auto& map) { return is_gone(map.first); });
}

const Baseline::Entries* Baseline::entries_for(const std::string& map, const std::vector<Finding>& findings) const {
  if (const auto listed = maps_.find(base::to_valid_utf8(map)); listed != maps_.end()) return &listed->second;
  const Entries* best = nullptr;
  std::size_t most_shared = 0;
  for (const auto& [path, entries] : maps_) {
    std::size_t shared = 0;
    // Any two maps can both lack a player start. It takes a shared entity or primitive to show kinship.
    bool shares_node = false;
    for (const Finding& finding : findings) {
      if (!entries.contains(finding.fingerprint)) continue;
      ++shared;
      shares_node |= finding.entity && finding.rule != "syntax" && !finding.identified_by_cause;
    }
    if (!shares_node || 2 * shared < entries.size() || shared <= most_shared) continue;
    best = &entries;
    most_shared = shared;
  }
  return best;
}

std::vector<bool> Baseline::accepts(const std::string& map, const std::vector<Finding>& findings,
                                    std::string_view shown) const {
  const auto count_in = [](const Entries& entries, const Finding& finding) {
    const auto entry = entries.find(finding.fingerprint);
    return entry == entries.end() ? 0 : entry->second.count;
  };
  std::vector<bool> accepted(findings.size());
  const Entries* own = entries_for(map, findings);
  std::unordered_map<std::uint64_t, std::size_t> seen;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    const Finding& finding = findings[i];
    std::size_t count = own == nullptr ? 0 : count_in(*own, finding);
    if (!shown.empty() && finding.path != shown && finding.identified_by_cause)
      for (const auto& [path, entries] : maps_)
        if (folder_of_mission(path) == folder_of_mission(map)) count = std::max(count, count_in(entries, finding));
    accepted[i] = seen[finding.fingerprint]++ < count;
  }
  return accepted;
}

}  // namespace d3map::lint
