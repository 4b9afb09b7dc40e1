#include "base/command_words.hpp"

#include <algorithm>
#include <utility>

namespace d3map::base {
namespace {

bool parts_words(char c) { return c == ' ' || c == '\t'; }

struct SplitLine {
  std::vector<std::string> words;
  bool ends_within_quotes = false;
};

/// With `folders_end_quotes`, a backslash and a quote at the end of a word are a separator and the closing quote.
SplitLine split_line(std::string_view line, bool folders_end_quotes) {
  SplitLine split;
  bool in_quotes = false, in_word = false;
  for (std::size_t at = 0; at < line.size();) {
    if (!in_quotes && parts_words(line[at])) {
      in_word = false;
      ++at;
      continue;
    }
    if (!std::exchange(in_word, true)) split.words.emplace_back();
    std::string& word = split.words.back();
    const std::size_t after = std::min(line.find_first_not_of('\\', at), line.size()), backslashes = after - at;
    if (after == line.size() || line[after] != '"') {
      const std::size_t plain = std::max<std::size_t>(backslashes, 1);
      word += line.substr(at, plain);
      at += plain;
      continue;
    }
    at = after + 1;
    const bool ends_word = at == line.size() || parts_words(line[at]);
    if (folders_end_quotes && in_quotes && backslashes == 1 && ends_word) {
      word += '\\';
      in_quotes = false;
      continue;
    }
    word.append(backslashes / 2, '\\');
    const bool is_doubled = backslashes % 2 == 0 && in_quotes && line.substr(at, 1) == "\"";
    if (backslashes % 2 == 1 || is_doubled) word += '"';
    if (backslashes % 2 == 0 && !is_doubled) in_quotes = !in_quotes;
    if (is_doubled) ++at;
  }
  split.ends_within_quotes = in_quotes;
  return split;
}

}  // namespace

std::vector<std::string> windows_arguments(std::string_view line) {
  // In the program's name, a backslash escapes nothing.
  for (bool in_quotes = false; !line.empty() && (in_quotes || !parts_words(line.front())); line.remove_prefix(1))
    if (line.front() == '"') in_quotes = !in_quotes;
  SplitLine strict = split_line(line, false), lenient = split_line(line, true);
  const auto has_quote = [](const std::string& word) { return word.find('"') != std::string::npos; };
  const bool is_plain = !lenient.ends_within_quotes && std::ranges::none_of(lenient.words, has_quote);
  return std::move(strict.ends_within_quotes || is_plain ? lenient.words : strict.words);
}

}  // namespace d3map::base
