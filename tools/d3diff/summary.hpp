// Changes in words. All text here is as the map has it, and is escaped by whoever prints it.
#pragma once

#include <string>
#include <vector>

#include "diff/diff.hpp"

namespace d3map::tools {

struct SummaryLine {
  diff::ChangeKind kind = diff::ChangeKind::added;
  /// Such as "lamp_1 (light)" or "3 brushes of worldspawn".
  std::string subject;
  /// Empty if it is nowhere.
  std::string position;
  std::vector<std::string> details;
  /// Empty unless it has one that its section does not name.
  std::string location;
};

enum class Detail {
  /// Neighbours to which the same thing happened share a line.
  grouped,
  /// A line for each change, and all keys of added and removed entities.
  full,
};

struct Section {
  /// Such as "Gameplay", "In cellar" or "Around (0 512 64)". Empty for a map's only section, if that is just a place.
  std::string heading;
  std::vector<SummaryLine> lines;
};

struct Summary {
  /// Such as "entities: 2 added, 1 moved; primitives: 4 removed".
  std::string totals;
  /// Gameplay keys, then the locations by name, then the other places.
  std::vector<Section> sections;
};

/// `locations` has a name for each change, empty where it has none.
Summary summarize(const std::vector<diff::Change>& changes, const std::vector<std::string>& locations, Detail detail);

/// For a line of the summary: "changed" for keys, else the kind's name.
std::string_view verb(diff::ChangeKind kind);

}  // namespace d3map::tools
