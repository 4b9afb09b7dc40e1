#include "format/compiled.hpp"

#include <charconv>

#include "base/text.hpp"

namespace d3map::format {

std::optional<std::uint32_t> stored_crc(std::string_view start) {
  if (!start.starts_with("CM") && !start.starts_with("DewmAAS")) return std::nullopt;
  const std::size_t version_end = start.find('"', start.find('"') + 1);
  if (version_end == std::string_view::npos) return std::nullopt;
  const std::string_view number = base::trim(start.substr(version_end + 1));
  std::uint32_t crc = 0;
  if (std::from_chars(number.data(), number.data() + number.size(), crc).ec != std::errc()) return std::nullopt;
  return crc;
}

std::vector<std::string_view> proc_model_names(std::string_view text) {
  constexpr std::string_view opening = "\nmodel { /* name = */ \"";
  std::vector<std::string_view> names;
  for (std::size_t at = text.find(opening); at != std::string_view::npos; at = text.find(opening)) {
    text.remove_prefix(at + opening.size());
    names.push_back(text.substr(0, text.find('"')));
  }
  return names;
}

}  // namespace d3map::format
