// Changes in words. All text here is as the map has it, and is escaped by whoever prints it.
#pragma once

#include <string>
#include <vector>

#include "diff/diff.hpp"

namespace d3map::diff {

struct SummaryLine {
  ChangeKind kind = ChangeKind::added;
  /// Such as "lamp_1 (light)" or "3 brushes of worldspawn".
  std::string subject;
  /// Empty if it is nowhere.
  std::string position;
  std::vector<std::string> details;
  /// Empty unless it has one that its section does not name.
  std::string location;
  std::vector<const Change*> changes;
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

/// `locations` has a name for each change, empty where it has none. The changes must outlive the summary.
Summary summarize(const std::vector<Change>& changes, const std::vector<std::string>& locations, Detail detail);

/// Whether the change's `turn` says all that this key of it does.
bool is_part_of_turn(const Change& change, const KeyChange& key);
bool has_gameplay_keys(const Change& change);

/// For a line of the summary: "changed" for keys, else the kind's name.
std::string_view verb(ChangeKind kind);

}  // namespace d3map::diff
