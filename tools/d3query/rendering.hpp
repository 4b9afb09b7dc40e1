// Tables in each output format.
#pragma once

#include <string>

#include "common/batch.hpp"
#include "d3query/request.hpp"
#include "query/tables.hpp"

namespace d3map::tools {

/// What a query has found in one map.
struct Answer {
  query::Table table;
  /// The member of the JSON that holds the rows. If it is empty, the members of the one row stand there themselves.
  std::string member;
  /// Further members of the JSON.
  query::Value::Record summary;
  /// Takes the place of the table in text.
  std::optional<std::string> text;
  /// What --expect tests, and a word for it.
  double amount = 0;
  std::string amount_name = "count";
  std::vector<std::string> notes;
  /// Follows the table in text, unless the headings are left out.
  std::string footer;
};

/// Applies --sort and --limit. Fails if there is no such column.
Status arrange(query::Table& table, const Request& request);

/// With the note and the exit code of --expect. `title` heads text, unless it is empty. CSV is without its header.
MapReport render(Answer answer, const Map& map, const std::string& path, const std::string& title,
                 const Request& request);

/// Without a line end; empty if none is wanted.
std::string csv_header(const std::vector<std::string>& columns, const Request& request);

/// What to say if --expect is not met.
std::optional<std::string> disappointment(const Request& request, const std::string& path, std::string_view what,
                                          double amount);

}  // namespace d3map::tools
