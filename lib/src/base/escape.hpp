// Keeps text from a map as text wherever we write it. Every function takes any bytes and gives valid UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace d3map::base {

/// Spells out control characters, line ends included, and those that reorder text, as `\x1b` or `\u202e`.
std::string escape_for_terminal(std::string_view text);

/// For XML and HTML, in content or in a quoted attribute. Characters that XML forbids become U+FFFD.
std::string escape_for_markup(std::string_view text);

/// One CSV field. Text that a spreadsheet would run as a formula gets a leading apostrophe; numbers do not.
std::string escape_for_csv(std::string_view text);

/// The text in double quotes, shortened if it is too long for a message.
std::string in_quotes(std::string_view text);

}  // namespace d3map::base
