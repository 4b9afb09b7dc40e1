#include "query/tables.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "assets/game.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "game/link_graph.hpp"
#include "scene/numbering.hpp"

namespace d3map::query {
namespace {

/// Lower case, with each run of digits padded so that lamp_9 comes before lamp_10.
std::string sortable_text(std::string_view text) {
  constexpr std::size_t width = 10;
  std::string key;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t digits = std::min(text.find_first_not_of("0123456789", at), text.size()) - at;
    if (digits == 0) key += base::to_lower(text[at++]);
    if (digits > 0) key.append(width - std::min(width, digits), '0').append(text.substr(at, digits));
    at += digits;
  }
  return key;
}

/// Hides the error that adding decimal fractions leaves.
double tidy(double sum) { return base::rounded(sum, 6); }

/// A row for each combination of the items of its lists.
std::vector<Value::List> spread(const Value::List& row) {
  std::vector<Value::List> rows(1);
  for (const Value& cell : row) {
    const auto* const list = cell.get<Value::List>();
    std::vector<Value::List> longer;
    for (const Value& item : list == nullptr ? Value::List{cell} : list->empty() ? Value::List(1) : *list)
      for (const Value::List& start : rows) longer.emplace_back(start).push_back(item);
    rows = std::move(longer);
  }
  return rows;
}

}  // namespace

Table list_nodes(const Selection& selection, std::span<const Field> fields) {
  Table table;
  for (const Field& field : fields) table.columns.push_back(field.name());
  std::optional<Entity> last_entity;
  for (const Node node : selection.nodes) {
    // An entity's keys are searched once for a run of its primitives, as there may be very many of both.
    const bool same_keys = std::exchange(last_entity, scene::entity_of(node)) == scene::entity_of(node) && last_entity;
    Value::List row;
    for (const Field& field : fields)
      row.push_back(same_keys && field.key() ? table.rows.back()[row.size()]
                                             : field.of(selection.level, node, selection.keys));
    table.rows.push_back(std::move(row));
  }
  return table;
}

Total add_up(const Selection& selection, const Field& field) {
  Total total;
  const bool may_be_unknown =
      field.key() && selection.keys == KeySource::inherited && !selection.level.game().is_whole();
  const Table table = list_nodes(selection, {&field, 1});
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    const Value& value = table.rows[i][0];
    if (const std::optional<double> number = numeric(value))
      total.sum += *number;
    else if (!to_text(value).empty())
      ++total.left_out;
    else if (may_be_unknown && value.is_nil() &&
             !selection.level.spawn(*scene::entity_of(selection.nodes[i])).keys_known())
      ++total.unknown;
  }
  total.sum = tidy(total.sum);
  return total;
}

Table group_nodes(const Selection& selection, std::span<const Field> fields, const std::optional<Field>& summed) {
  struct Group {
    Value::List row;
    std::size_t count = 0;
    double sum = 0;
  };
  const Table nodes = list_nodes(selection, fields), amounts = summed ? list_nodes(selection, {&*summed, 1}) : Table();
  std::map<std::vector<std::pair<bool, std::string>>, Group> groups;
  for (std::size_t i = 0; i < nodes.rows.size(); ++i) {
    for (const Value::List& row : spread(nodes.rows[i])) {
      std::vector<std::pair<bool, std::string>> key;
      for (const Value& cell : row) key.emplace_back(cell.is_nil(), to_text(cell));
      Group& group = groups.try_emplace(std::move(key), Group{row}).first->second;
      ++group.count;
      if (summed) group.sum += numeric(amounts.rows[i][0]).value_or(0);
    }
  }
  Table table{nodes.columns};
  table.columns.emplace_back("count");
  if (summed) table.columns.emplace_back("sum");
  for (auto& [key, group] : groups) {
    group.row.emplace_back(group.count);
    if (summed) group.row.emplace_back(tidy(group.sum));
    table.rows.push_back(std::move(group.row));
  }
  sort_rows(table, table.columns.size() - 1, Order::descending);
  return table;
}

Table list_links(const Selection& selection) {
  std::vector<bool> chosen(scene::id_limit(selection.level.map()));
  for (const Node node : selection.nodes) chosen[scene::entity_of(node)->id()] = true;
  Table table{link_columns};
  for (const game::Edge& link : selection.level.link_graph().all()) {
    if (!chosen[link.from.id()] && !(link.to && chosen[link.to->id()])) continue;
    const std::string_view name = selection.level.spawn(link.from).name;
    table.rows.push_back({name.empty() ? Value("entity " + std::to_string(link.from.index())) : Value(name),
                          link.key.key, link.name, link.to.has_value()});
  }
  return table;
}

void sort_rows(Table& table, std::size_t column, Order order) {
  using Key = std::tuple<bool, double, std::string>;
  std::vector<std::pair<std::optional<Key>, Value::List>> keyed;
  for (Value::List& row : table.rows) {
    const std::optional<double> number = numeric(row[column]);
    std::optional<Key> key;
    if (!row[column].is_nil())
      key =
          number && !std::isnan(*number) ? Key(false, *number, "") : Key(true, 0, sortable_text(to_text(row[column])));
    keyed.emplace_back(std::move(key), std::move(row));
  }
  std::ranges::stable_sort(keyed, [&](const auto& a, const auto& b) {
    if (!a.first || !b.first) return a.first.has_value();
    return order == Order::ascending ? *a.first < *b.first : *b.first < *a.first;
  });
  for (std::size_t i = 0; i < keyed.size(); ++i) table.rows[i] = std::move(keyed[i].second);
}

}  // namespace d3map::query
