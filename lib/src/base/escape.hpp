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

/// A path, with all but letters, digits and `/-._~` percent-encoded.
std::string escape_for_url(std::string_view path);
/// What bytes above 127 mean. In `latin1` each is the character of its number, so that any bytes can be restored.
enum class Charset { utf8, latin1 };
/// With its quotes.
void append_json_string(std::string& out, std::string_view text, Charset charset = Charset::utf8);
/// The text in double quotes, shortened if it is too long for a message.
std::string in_quotes(std::string_view text);

}  // namespace d3map::base
