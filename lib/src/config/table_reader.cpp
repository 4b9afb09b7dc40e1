#include "config/table_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/escape.hpp"
#include "base/suggest.hpp"

namespace d3map::config {
namespace {

template <typename Names>
std::string advice(std::string_view wrong, const Names& names, std::string_view list_heading) {
  if (const auto nearest = base::nearest_name(wrong, names))
    return fmt::format("did you mean {}?", base::in_quotes(*nearest));
  std::string list;
  for (const std::string_view name : names) list.append(list.empty() ? "" : ", ").append(name);
  return fmt::format("{} {}", list_heading, list);
}

/// "games\new" holds a line end, not a backslash.
void refuse_escapes(const Word& path) {
  if (std::ranges::any_of(path.text, [](char c) { return c >= 0 && c < ' '; }))
    fail(path, "a backslash in double quotes starts an escape; write the path with forward slashes");
}

}  // namespace

Error error_at(const base::SourceText& source, const toml::source_position& position, std::string message) {
  std::string_view rest = source.text();
  for (std::size_t line = 1; line < position.line; ++line)
    rest.remove_prefix(std::min(rest.find('\n'), rest.size() - 1) + 1);
  for (std::size_t column = 1; column < position.column && !rest.empty(); ++column) base::take_character(rest);
  return source.error_at(rest.data(), std::move(message));
}

void fail(const Word& word, std::string message) {
  Error error = word.place;
  error.message = std::move(message);
  throw std::move(error);
}

void TableReader::fail(const toml::source_region& where, std::string message) const {
  throw error_at(source_, where.begin, std::move(message));
}

void TableReader::fail(std::string message) const { fail(table_.source(), std::move(message)); }

void TableReader::read_whole(const toml::table& table, const base::SourceText& source, Read read) {
  TableReader reader(table, source);
  read(reader);
  std::ranges::sort(reader.known_keys_);
  for (const Word& key : reader.keys())
    if (!std::ranges::binary_search(reader.known_keys_, key.text))
      config::fail(key, fmt::format("unknown key {}; {}", base::in_quotes(key.text),
                                    advice(key.text, reader.known_keys_, "the keys here are")));
}

std::vector<Word> TableReader::keys() const {
  std::vector<Word> keys;
  for (const auto& [key, value] : table_)
    keys.push_back({std::string(key.str()), error_at(source_, key.source().begin, {})});
  std::ranges::sort(keys, {}, [](const Word& key) { return std::pair(key.place.line, key.place.column); });
  return keys;
}

bool TableReader::holds_table(std::string_view key) const { return table_[key].is_table(); }

const toml::node* TableReader::find(std::string_view key) {
  if (std::ranges::find(known_keys_, key) == known_keys_.end()) known_keys_.emplace_back(key);
  return table_.get(key);
}

void TableReader::flag(std::string_view key, bool& target) {
  const toml::node* node = find(key);
  if (node == nullptr) return;
  if (!node->is_boolean()) fail(node->source(), base::in_quotes(key) + " must be true or false, without quotes");
  target = node->as_boolean()->get();
}

void TableReader::count(std::string_view key, std::optional<std::size_t>& target) {
  const toml::node* node = find(key);
  if (node == nullptr) return;
  if (!node->is_integer() || node->as_integer()->get() < 0)
    fail(node->source(), base::in_quotes(key) + " must be a whole number from 0, without quotes");
  target = static_cast<std::size_t>(node->as_integer()->get());
}

Word TableReader::word_of(std::string_view key, const toml::node& node) const {
  if (!node.is_string()) fail(node.source(), base::in_quotes(key) + " takes text in quotes");
  return {node.as_string()->get(), error_at(source_, node.source().begin, {})};
}

std::optional<Word> TableReader::word(std::string_view key) {
  const toml::node* node = find(key);
  return node == nullptr ? std::nullopt : std::optional(word_of(key, *node));
}

std::optional<Word> TableReader::choice(std::string_view key, std::initializer_list<std::string_view> choices) {
  std::optional<Word> chosen = word(key);
  if (chosen && std::ranges::find(choices, chosen->text) == choices.end())
    config::fail(*chosen, fmt::format("{} cannot be {}; {}", base::in_quotes(key), base::in_quotes(chosen->text),
                                      advice(chosen->text, choices, "the choices are")));
  return chosen;
}

std::optional<std::vector<Word>> TableReader::words(std::string_view key) {
  const toml::node* node = find(key);
  if (node == nullptr) return std::nullopt;
  if (!node->is_array()) return std::vector{word_of(key, *node)};
  std::vector<Word> list;
  for (const toml::node& element : *node->as_array()) list.push_back(word_of(key, element));
  return list;
}

std::optional<std::vector<Word>> TableReader::path_patterns(std::string_view key) {
  std::optional<std::vector<Word>> patterns = words(key);
  if (patterns) std::ranges::for_each(*patterns, refuse_escapes);
  return patterns;
}

std::filesystem::path TableReader::path_of(const Word& word) const {
  if (word.text.empty()) config::fail(word, "a path cannot be empty");
  refuse_escapes(word);
  std::string text = word.text;
  std::ranges::replace(text, '\\', '/');
  const std::filesystem::path joined = std::filesystem::path(source_.path()).parent_path() / text;
  return joined.lexically_normal();
}

void TableReader::path(std::string_view key, std::filesystem::path& target) {
  if (const std::optional<Word> written = word(key)) target = path_of(*written);
}

void TableReader::paths(std::string_view key, std::vector<std::filesystem::path>& target) {
  const std::optional<std::vector<Word>> written = words(key);
  if (!written) return;
  target.clear();
  for (const Word& each : *written) target.push_back(path_of(each));
}

void TableReader::table(std::string_view key, Read read) {
  const toml::node* node = find(key);
  if (node == nullptr) return;
  if (!node->is_table()) fail(node->source(), base::in_quotes(key) + " must be a table");
  read_whole(*node->as_table(), source_, read);
}

void TableReader::tables(std::string_view key, Read read) {
  const toml::node* node = find(key);
  if (node == nullptr) return;
  if (!node->is_array_of_tables())
    fail(node->source(), base::in_quotes(key) + " must be a list of tables: write its heading in [[double brackets]]");
  for (const toml::node& element : *node->as_array()) read_whole(*element.as_table(), source_, read);
}

}  // namespace d3map::config
