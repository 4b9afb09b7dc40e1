#include "common/table.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/escape.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

namespace d3map::tools {

std::string format_table(const std::vector<Row>& rows, std::string_view indent) {
  // One very long value must not pad every other row.
  constexpr std::size_t widest_column = 80;
  struct Column {
    std::size_t width = 0;
    bool numeric = true;
  };
  std::vector<Column> columns;
  for (const Row& row : rows) {
    columns.resize(std::max(columns.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::size_t width = base::count_characters(base::escape_for_terminal(row[i]));
      columns[i].width = std::max(columns[i].width, std::min(width, widest_column));
      if (&row != &rows.front() && !row[i].empty() && !base::whole_number(row[i])) columns[i].numeric = false;
    }
  }
  std::string text;
  for (const Row& row : rows) {
    std::string line(indent);
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string cell = base::escape_for_terminal(row[i]);
      const std::size_t padding = columns[i].width - std::min(columns[i].width, base::count_characters(cell));
      line.append(columns[i].numeric ? padding : 0, ' ').append(cell).append(columns[i].numeric ? 2 : padding + 2, ' ');
    }
    text.append(base::trim_end(line)).append(1, '\n');
  }
  return text;
}

std::string format_csv_row(const Row& row) {
  std::string line;
  for (std::size_t i = 0; i < row.size(); ++i) line.append(i > 0 ? "," : "").append(base::escape_for_csv(row[i]));
  return line + '\n';
}

}  // namespace d3map::tools
