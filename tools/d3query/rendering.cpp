#include "d3query/rendering.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/escape.hpp"
#include "common/node_fields.hpp"

namespace d3map::tools {
namespace {

using query::Table;
using query::Value;

Row cells(const Value::List& row) {
  Row texts;
  for (const Value& value : row) texts.push_back(to_text(value));
  return texts;
}

void add_members(base::Json& object, const Table& table, const Value::List& row, const Map& map) {
  for (std::size_t i = 0; i < row.size(); ++i) base::add_member(object, table.columns[i], to_json(row[i], map));
}

base::Json as_json(const Answer& answer, const Map& map) {
  base::Json fields = to_json(answer.summary, map), rows = base::Json::array();
  for (const Value::List& row : answer.table.rows)
    add_members(answer.member.empty() ? fields : rows.emplace_back(base::Json::object()), answer.table, row, map);
  if (!answer.member.empty()) base::add_member(fields, answer.member, std::move(rows));
  return fields;
}

std::string as_text(const Answer& answer, const std::string& title, const Request& request) {
  const std::string heading = base::escape_for_terminal(title);
  if (answer.member.empty()) return (title.empty() ? "" : heading + ": ") + to_text(answer.table.rows[0][0]) + '\n';
  if (answer.text) return title.empty() || request.links ? *answer.text : heading + '\n' + *answer.text;
  if (answer.table.rows.empty()) return {};
  std::vector<Row> rows;
  if (!request.no_header) rows.push_back(answer.table.columns);
  for (const Value::List& row : answer.table.rows) rows.push_back(cells(row));
  return title.empty() || request.no_header ? format_table(rows, "") : heading + '\n' + format_table(rows);
}

}  // namespace

Status arrange(Table& table, const Request& request) {
  if (request.sort) {
    const auto column = std::ranges::find(table.columns, *request.sort);
    if (column == table.columns.end())
      return Error{fmt::format("--sort needs one of the columns {}", to_text(query::list_of(table.columns)))};
    sort_rows(table, static_cast<std::size_t>(column - table.columns.begin()),
              request.reverse ? query::Order::descending : query::Order::ascending);
  }
  if (request.limit && *request.limit < table.rows.size()) table.rows.resize(*request.limit);
  return success;
}

std::optional<std::string> disappointment(const Request& request, const std::string& path, std::string_view what,
                                          double amount) {
  if (!request.expect || request.expect->is_met_by(amount)) return std::nullopt;
  return fmt::format("{}: the {} is {}, but {} was expected", path, what, to_text(Value(amount)), request.expect->text);
}

MapReport render(Answer answer, const Map& map, const std::string& path, const std::string& title,
                 const Request& request) {
  const std::optional<std::string> failure = disappointment(request, path, answer.amount_name, answer.amount);
  if (request.expect) answer.summary.push_back({"as_expected", !failure});

  MapReport report;
  if (request.format == "json") {
    report = json_report(path, as_json(answer, map));
  } else if (request.format == "text") {
    report.text = as_text(answer, title, request) + (request.no_header ? "" : answer.footer);
  } else {
    for (const Value::List& row : answer.table.rows) {
      if (request.format == "csv") {
        report.text += format_csv_row(joined({path}, cells(row)));
        continue;
      }
      base::Json line{{"path", path}};
      add_members(line, answer.table, row, map);
      report.text += base::format_json_line(line) + '\n';
    }
  }
  report.notes = std::move(answer.notes);
  if (failure) report.notes.push_back(*failure);
  report.exit_code = failure ? exit_findings : exit_ok;
  return report;
}

std::string csv_header(const std::vector<std::string>& columns, const Request& request) {
  if (request.no_header) return {};
  std::string line = format_csv_row(joined({"path"}, columns));
  line.pop_back();
  return line;
}

}  // namespace d3map::tools
