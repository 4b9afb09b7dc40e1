#include "d3query/answers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/escape.hpp"
#include "d3query/graphs.hpp"
#include "query/assets.hpp"
#include "query/unused.hpp"

namespace d3map::tools {
namespace {

using query::Field;
using query::Selection;

std::vector<Field> listed_fields(const Request& request) {
  if (!request.fields.empty()) return request.fields;
  const query::Query& query = request.query;
  if (query.level == query::NodeLevel::entity && !query.children_of && !query.siblings_of)
    return {Field("entity"), Field("line"), Field("classname"), Field("name"), Field("origin")};
  return {Field("entity"), Field("primitive"), Field("line"), Field("kind"), Field("name"), Field("position")};
}

std::vector<std::string> names_of(const std::vector<Field>& fields) {
  std::vector<std::string> names;
  names.reserve(fields.size());
  for (const Field& field : fields) names.push_back(field.name());
  return names;
}

Result<Answer> listing(const Request& request, const Selection& selection) {
  std::vector<Field> fields = listed_fields(request);
  const std::size_t shown = fields.size();
  if (request.sort && std::ranges::count(fields, *request.sort, &Field::name) == 0) fields.emplace_back(*request.sort);
  for (const Field& field : fields)
    if (const Status usable = field.check(selection.level); !usable) return usable.error();
  Answer answer{list_nodes(selection, fields), "matches", {{"count", selection.nodes.size()}}};
  if (const Status arranged = arrange(answer.table, request); !arranged) return arranged.error();
  answer.table.columns.resize(shown);
  for (query::Value::List& row : answer.table.rows) row.resize(shown);
  return answer;
}

Result<Answer> totals(const Request& request, const Selection& selection) {
  std::vector<Field> fields = request.group_by;
  if (request.sum) fields.push_back(*request.sum);
  for (const Field& field : fields)
    if (const Status usable = field.check(selection.level); !usable) return usable.error();

  Answer answer{.amount = static_cast<double>(selection.nodes.size())};
  if (request.sum) {
    const query::Total total = add_up(selection, *request.sum);
    answer.amount = total.sum;
    answer.amount_name = "sum";
    if (total.left_out > 0)
      answer.notes.push_back(fmt::format("{}: the sum leaves out values of {} that are not numbers: {}",
                                         selection.level.map().path(), request.sum->name(), total.left_out));
    if (total.unknown > 0)
      answer.notes.push_back(
          fmt::format("{}: the sum lacks any {} that is inherited from the base game: give --game or --catalog",
                      selection.level.map().path(), request.sum->name()));
  }
  if (request.group_by.empty()) {
    answer.table = {{answer.amount_name}, {{request.sum ? query::Value(answer.amount) : selection.nodes.size()}}};
    if (request.sum) answer.summary = {{"count", selection.nodes.size()}};
    return answer;
  }
  answer.table = group_nodes(selection, request.group_by, request.sum);
  answer.member = "groups";
  answer.summary = {{"count", selection.nodes.size()}};
  if (request.sum) answer.summary.push_back({"sum", answer.amount});
  if (const Status arranged = arrange(answer.table, request); !arranged) return arranged.error();
  return answer;
}

Result<Answer> rows(query::Table table, std::string member, const Request& request) {
  const std::size_t count = table.rows.size();
  if (const Status arranged = arrange(table, request); !arranged) return arranged.error();
  return Answer{.table = std::move(table),
                .member = std::move(member),
                .summary = {{"count", count}},
                .amount = static_cast<double>(count)};
}

/// As text, each step is a line that starts with the place of the reference, as editors can follow it.
Answer chains_to(const std::string& name, const LevelState& level) {
  Answer answer{query::explain_reach(level, name), "why"};
  std::string text, last_chain;
  std::size_t count = 0;
  for (const query::Value::List& row : answer.table.rows) {
    const auto cell = [&](std::string_view column) {
      return to_text(
          row[static_cast<std::size_t>(std::ranges::find(query::why_columns, column) - query::why_columns.begin())]);
    };
    if (std::exchange(last_chain, cell("chain")) != cell("chain") && count++ > 0) text += '\n';
    std::string line;
    for (const char* part : {"file", "line", "column"})
      if (!cell(part).empty()) line += cell(part) + ':';
    line += (line.empty() ? "" : " ") + cell("kind") + ' ' + cell("name");
    if (!cell("note").empty()) line += " (" + cell("note") + ')';
    text += base::escape_for_terminal(line) + '\n';
  }
  answer.text = count > 0
                    ? text
                    : base::escape_for_terminal("neither the map nor the game reaches " + base::in_quotes(name)) + '\n';
  answer.summary = {{"count", count}};
  answer.amount = static_cast<double>(count);
  return answer;
}

bool wants_totals(const Request& request) { return request.count || request.sum || !request.group_by.empty(); }

}  // namespace

std::vector<std::string> columns_for(const Request& request) {
  if (request.links) return query::link_columns;
  if (request.assets) return query::asset_columns;
  if (request.why) return query::why_columns;
  if (request.tree) return tree_columns;
  if (!wants_totals(request)) return names_of(listed_fields(request));
  std::vector<std::string> columns = names_of(request.group_by);
  if (!columns.empty() || !request.sum) columns.emplace_back("count");
  if (request.sum) columns.emplace_back("sum");
  return columns;
}

Result<Answer> answer_for(const Request& request, const Selection& selection) {
  if (wants_totals(request)) return totals(request, selection);
  if (request.assets) return rows(list_assets(selection), "assets", request);
  if (request.why) return chains_to(*request.why, selection.level);
  if (request.links) {
    Result<Answer> answer = rows(list_links(selection), "links", request);
    if (answer) answer->text = graphviz_text(answer->table, selection.level);
    return answer;
  }
  Result<Answer> answer = request.tree ? tree_of(selection, request) : listing(request, selection);
  if (answer) answer->amount = static_cast<double>(selection.nodes.size());
  return answer;
}

}  // namespace d3map::tools
