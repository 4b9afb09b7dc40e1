#include "format/diagnosis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "base/escape.hpp"
#include "base/lfs.hpp"
#include "base/text.hpp"
#include "scene/literal.hpp"

namespace d3map::format {
namespace {

bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

std::string_view token_at(const char* at) {
  constexpr std::size_t longest = 40;
  std::size_t size = 0;
  while (size < longest && at[size] != '\0' && !base::is_blank(at[size]) && !contains("(){}[]", {at + size, 1})) ++size;
  return {at, std::max<std::size_t>(size, 1)};
}

bool is_not_finite(std::string_view token) {
  const std::string name = base::to_lower(token.substr(token.starts_with('-') || token.starts_with('+') ? 1 : 0));
  return name == "nan" || name == "inf" || name == "infinity" || name.starts_with("1.#");
}

}  // namespace

bool starts_like_json(std::string_view text) {
  const std::size_t key_end = text.find('"', text.find('"') + 1);
  return text.starts_with('{') && base::trim(text.substr(1)).starts_with('"') && key_end != std::string_view::npos &&
         base::trim(text.substr(key_end + 1)).starts_with(':');
}

std::optional<std::string> foreign_content(std::string_view text) {
  const std::string_view head = base::trim(text.substr(0, 4096));
  if (base::is_lfs_pointer(head)) return base::lfs_error("map").message;
  if (head.starts_with("PK\x03\x04"))
    return "this is a zip archive (binary), not a map: name it .pk4 to read the maps in it";
  const auto is_control = [](char c) { return c >= 0 && c < '\t'; };
  const std::string_view start = text.substr(0, 64);
  const bool starts_like_map = head.starts_with("Version") || head.starts_with('{') || head.starts_with("//");
  if (!starts_like_map && std::any_of(start.begin(), start.end(), is_control))
    return "this is a binary file, not a map";
  if (head.starts_with('<') && !is_conflict_marker(head.data())) return "this is XML or HTML, not a map in text form";

  if (!starts_like_json(base::trim(head.substr(head.starts_with(")]}'") ? 4 : 0)))) return std::nullopt;
  if (contains(text, "\"mappings\"") || contains(head, "\"sources\""))
    return "this is a JavaScript source map, not a Doom 3 map";
  return "this is JSON, not a map in text form";
}

bool is_conflict_marker(const char* at) {
  return contains("<=>|", {at, 1}) && std::all_of(at, at + 7, [&](char c) { return c == *at; });
}

std::optional<std::string> known_cause(std::string_view text, const char* at) {
  if (*at == '\0') return "a zero byte in the text: the file is binary or damaged";
  if (is_conflict_marker(at)) return "unresolved merge conflict: keep one side and delete the marker lines";
  if (const std::string_view start(at, 3); start == "“" || start == "”" || *at == '\x93' || *at == '\x94')
    return "a typographic quote: strings need the plain \" character";
  const std::string_view token = token_at(at);
  if (is_not_finite(token)) return fmt::format("{} is not a finite number", base::in_quotes(token));
  if (token.starts_with("−") || token.starts_with("–")) return "a typographic dash: numbers need the plain - sign";
  const bool numeric = base::is_digit(token.front()) || (token.size() > 1 && contains("+-.", token.substr(0, 1)));
  if (!numeric) return std::nullopt;
  if (const std::size_t comma = token.find(','); comma != std::string_view::npos) {
    if (comma + 1 == token.size())
      return fmt::format("a comma after {}: numbers are separated by spaces", token.substr(0, comma));
    return fmt::format("{} has a decimal comma: numbers need a point, and no thousands separator",
                       base::in_quotes(token));
  }
  if (at + token.size() == text.data() + text.size())
    return "unexpected end of file inside a number: the map is truncated";
  if (scene::read_literal(at).end != at + token.size())
    return fmt::format("{} is not a valid number, or too large for the engine", base::in_quotes(token));
  return std::nullopt;
}

std::string describe_token(const char* at) {
  if (*at != '"') return base::in_quotes(token_at(at));
  return "the string " + base::in_quotes({at + 1, std::strcspn(at + 1, "\"\r\n")});
}

}  // namespace d3map::format
