// The results of a query as rows, ready for any output format.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "query/fields.hpp"

namespace d3map::query {

struct Table {
  std::vector<std::string> columns;
  std::vector<Value::List> rows;
};

/// Nodes and where their fields come from.
struct Selection {
  const LevelState& level;
  std::span<const Node> nodes;
  KeySource keys = KeySource::inherited;
};

Table list_nodes(const Selection& selection, std::span<const Field> fields);

struct Total {
  double sum = 0;
  /// Values that are there but are not numbers.
  std::size_t left_out = 0;
  /// Entities without the key, whose class is in the absent base game and may have it.
  std::size_t unknown = 0;
};
Total add_up(const Selection& selection, const Field& field);

/// Columns: the fields, `count`, and `sum` if there is something to add up. The largest groups come first. A node with
/// several materials, layers or areas counts for each.
Table group_nodes(const Selection& selection, std::span<const Field> fields, const std::optional<Field>& summed);

inline const std::vector<std::string> link_columns{"from", "key", "to", "found"};
/// The links that start or end at the nodes' entities.
Table list_links(const Selection& selection);

enum class Order { ascending, descending };
/// Stable. Numbers go by value and before texts, runs of digits in texts by value, and absent values last.
void sort_rows(Table& table, std::size_t column, Order order);

}  // namespace d3map::query
