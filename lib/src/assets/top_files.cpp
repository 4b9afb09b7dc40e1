// The files in the root of a Dark Mod mission.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "assets/lexer.hpp"
#include "assets/limits.hpp"
#include "assets/mission_files.hpp"
#include "base/escape.hpp"
#include "base/numbers.hpp"

namespace d3map::assets {
namespace {

constexpr std::string_view title_label = "Title:", version_label = "Required TDM Version:";
constexpr std::string_view first_mission_label = "Mission 1 Title:";

std::string_view first_line_of(std::string_view text) { return text.substr(0, text.find_first_of("\r\n")); }

/// The game reads only a string or one plain word or number of the line.
std::string_view map_of_line(std::string_view line) {
  if (line.starts_with('"')) return line.substr(1, line.find('"', 1) - 1);
  const bool is_number = !line.empty() && base::is_digit(line.front());
  return {line.begin(), std::ranges::find_if_not(line, is_number ? base::is_digit : base::is_word_character)};
}

bool is_game_version(std::string_view value) {
  if (value.starts_with('v')) value.remove_prefix(1);
  const std::size_t dot = value.find('.');
  return dot != std::string_view::npos && dot > 0 && dot + 1 < value.size() && base::is_digit(value[dot + 1]) &&
         std::ranges::all_of(value.substr(0, dot), base::is_digit);
}

}  // namespace

NamesInFile parse_starting_map(const base::SourceText& source) {
  const auto refuse = [&](const char* at, std::string message) {
    return NamesInFile{{}, {source.error_at(at, std::move(message))}};
  };
  if (std::optional<Error> fault = fault_of_encoding(source)) return {{}, {*std::move(fault)}};
  if (source.start() != source.text().data())
    return refuse(source.start(),
                  "the game takes the file's byte order mark for part of the map's name; save it without one");
  const std::string_view name = base::trim(source.text().substr(0, source.text().find('\0')));
  if (name.empty()) return refuse(source.start(), "the file is empty, but must hold the name of the first map");
  if (first_line_of(name) != name)
    return refuse(name.data(), "the game takes the whole file for the map's name, so it may have only one line");
  return {{name}, {}};
}

NamesInFile parse_map_sequence(const base::SourceText& source) {
  if (std::optional<Error> fault = fault_of_encoding(source)) return {{}, {*std::move(fault)}};
  NamesInFile found;
  const auto fail = [&](const char* at, std::string message) {
    if (found.faults.size() < limits::warnings_per_file)
      found.faults.push_back(source.error_at(at, std::move(message)));
  };
  std::set<int> numbers;
  const char* const end = source.text().data() + source.text().size();
  Lexer lexer(source.text());
  while (const Token word = lexer.next()) {
    const int number = word.text == "Mission" ? base::leading_integer(lexer.next().text) : 0;
    const bool is_entry = number > 0 && lexer.accept(':');
    const std::string_view rest = first_line_of({lexer.position(), end});
    lexer = Lexer({rest.data() + rest.size(), end});
    const std::string_view line = base::trim(rest), name = map_of_line(line);
    if (!is_entry) {
      fail(word.at, "expected a line such as Mission 1: map_name");
    } else if (!numbers.insert(number).second) {
      fail(word.at, fmt::format("mission {} already has a map, so this one is never played", number));
    } else if (name.empty()) {
      fail(word.at, fmt::format("mission {} names no map", number));
    } else if (const std::string_view after = line.substr(name.size());
               !line.starts_with('"') && !after.empty() && !base::is_blank(after.front()) && !after.starts_with("//") &&
               !base::starts_ignoring_case(after, ".map")) {
      fail(name.data(), fmt::format("the game reads only {} of this name; put it in quotes", base::in_quotes(name)));
    } else {
      found.names.push_back(name);
    }
  }
  int expected = 1;
  while (numbers.contains(expected)) ++expected;
  if (!numbers.empty() && *numbers.rbegin() > expected)
    fail(source.start(), fmt::format("there is a mission {}, but no mission {}", *numbers.rbegin(), expected));
  return found;
}

NamesInFile parse_description(const base::SourceText& source) {
  if (std::optional<Error> fault = fault_of_encoding(source)) return {{}, {*std::move(fault)}};
  NamesInFile found;
  const auto fail = [&](std::string_view at, std::string message) {
    found.faults.push_back(source.error_at(at.data(), std::move(message)));
  };
  // The game takes the first of each label, in any case and anywhere. A value runs to the next label.
  const std::string_view text = source.text();
  const std::string lower = base::to_lower(text);
  std::set<std::size_t> starts{text.size()};
  std::vector<std::pair<std::string_view, std::size_t>> labels;
  for (const std::string_view label :
       std::to_array<std::string_view>({title_label, "Description:", "Author:", version_label, first_mission_label})) {
    const std::size_t start = lower.find(base::to_lower(label));
    if (start == std::string::npos) continue;
    starts.insert(start);
    labels.emplace_back(label, start);
  }
  for (const auto& [label, start] : labels) {
    const std::string_view written = found.names.emplace_back(text.substr(start, label.size()));
    const std::size_t value_start = start + label.size();
    const std::string_view value = base::trim(text.substr(value_start, *starts.lower_bound(value_start) - value_start));
    if (written != label) {
      fail(written, fmt::format("write {} as {}, or the game takes it for part of the text", base::in_quotes(written),
                                base::in_quotes(label)));
    } else if (label == title_label && base::ends_ignoring_case(text.substr(0, value_start), first_mission_label)) {
      fail(written, "the game takes this for the title of the whole campaign; put a Title: line before it");
    } else if (label == title_label && first_line_of(value) != value) {
      const std::string_view next = base::trim(value.substr(first_line_of(value).size()));
      fail(next, fmt::format("{} becomes part of the title, since it starts with no label that the game knows",
                             base::in_quotes(first_line_of(next))));
    } else if (label == version_label && !is_game_version(value)) {
      fail(written, fmt::format("{} is no version such as 2.12, so older games will not refuse the mission",
                                base::in_quotes(first_line_of(value))));
    }
  }
  return found;
}

}  // namespace d3map::assets
