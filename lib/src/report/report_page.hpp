// The pages of d3report. Each is one file, and loads nothing else.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "d3map/lint.hpp"
#include "level/level_state.hpp"
#include "report/change_data.hpp"

namespace d3map::report {

struct PageExtras {
  /// The path from the page to its index, with forward slashes. Empty if it has none.
  std::string index;
  std::optional<Comparison> comparison;
};

/// The report must come from this level, whose shapes, scene and world are used again.
std::string report_page(const LevelState& level, const LintReport& report, const PageExtras& extras = {});

/// A map's line on the index page.
struct IndexRow {
  std::string map;
  /// The path from the index to its page, with forward slashes.
  std::string page;
  /// Why it has no page.
  std::optional<std::string> error;
  std::string verdict;
  /// By Severity.
  std::array<std::size_t, 3> findings{};
  std::size_t entities = 0;
  std::size_t primitives = 0;
  std::size_t areas = 0;
  /// The totals of its comparison, if it has one.
  std::string changes;
};

IndexRow index_row(const LevelState& level, const LintReport& report);
/// The worst first: those without a page, then by leaks, errors, warnings and notes.
std::string index_page(std::vector<IndexRow> rows);

}  // namespace d3map::report
