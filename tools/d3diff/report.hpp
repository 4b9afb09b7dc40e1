// The changes of one map in each output format.
#pragma once

#include <string>
#include <vector>

#include "base/json.hpp"
#include "diff/summary.hpp"

namespace d3map::tools {

std::string diff_text(const std::string& title, const diff::Summary& summary, bool color);
/// `written` counts the bytes that stand before it in the same comment.
std::string diff_markdown(const std::string& title, const diff::Summary& summary, diff::Detail detail,
                          std::size_t written);
base::Json change_json(const std::string& path, const diff::Change& change, std::string_view location);

/// Any text as a code span, which may stand in a table and in which nothing is markup, a link or a mention.
std::string markdown_code(std::string_view text);

}  // namespace d3map::tools
