// The findings that a project has accepted, so that only new ones are reported.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "base/bytes.hpp"
#include "base/function_ref.hpp"
#include "d3map/lint.hpp"

namespace d3map::lint {

/// Maps are known by their paths from the baseline's folder.
class Baseline {
 public:
  static constexpr int version = 1;

  /// `path` only names the file in errors.
  static Result<Baseline> parse(base::Bytes bytes, const std::string& path);
  /// Sorted, with a line for each finding and nothing that renumbering changes.
  std::string to_json() const;

  /// Takes the place of what was recorded for the map, but for the entries of rules that could not have renewed them.
  void record(const std::string& map, const std::vector<Finding>& findings,
              std::span<const std::string> rules_not_run = {});
  void forget_if(base::FunctionRef<bool(const std::string& map)> is_gone);

  /// Which of the findings are recorded. A map that is not listed counts as a renamed copy of one
  /// that is, if it has at least half of that one's findings. `shown` is the map's path in the findings: one in another
  /// file is accepted if any map has it recorded, so that a new map of the mission does not bring it back.
  std::vector<bool> accepts(const std::string& map, const std::vector<Finding>& findings,
                            std::string_view shown = {}) const;

 private:
  struct Entry {
    std::string rule;
    /// For people: the entity's name.
    std::string name;
    std::size_t count = 0;
  };
  /// By fingerprint.
  using Entries = std::map<std::uint64_t, Entry>;

  const Entries* entries_for(const std::string& map, const std::vector<Finding>& findings) const;

  std::map<std::string, Entries> maps_;
};

Result<Baseline> read_baseline(const std::filesystem::path& file);

}  // namespace d3map::lint
