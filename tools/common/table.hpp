// Rows for people and for spreadsheets. Cells are escaped here, so they may come from a map.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace d3map::tools {

using Row = std::vector<std::string>;

/// Aligned columns, with numbers to the right. The first row is the heading.
std::string format_table(const std::vector<Row>& rows, std::string_view indent = "  ");

std::string format_csv_row(const Row& row);

}  // namespace d3map::tools
