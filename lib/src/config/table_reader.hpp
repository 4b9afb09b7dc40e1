#pragma once

#include <toml++/toml.h>

#include <initializer_list>
#include <string_view>
#include <vector>

#include "base/function_ref.hpp"
#include "base/source_text.hpp"
#include "config/settings.hpp"

namespace d3map::config {

/// Reads one TOML table. Each function leaves its target alone if the key is absent, and throws an Error if the value
/// does not fit. The keys that are asked for are the ones that the table may have.
class TableReader {
 public:
  using Read = base::FunctionRef<void(TableReader&)>;

  /// Calls `read`, then throws for any key that it did not ask for.
  static void read_whole(const toml::table& table, const base::SourceText& source, Read read);

  void flag(std::string_view key, bool& target);
  void count(std::string_view key, std::optional<std::size_t>& target);
  std::optional<Word> word(std::string_view key);
  /// One of `choices`.
  std::optional<Word> choice(std::string_view key, std::initializer_list<std::string_view> choices);
  /// A list of strings, or one string.
  std::optional<std::vector<Word>> words(std::string_view key);
  std::optional<std::vector<Word>> path_patterns(std::string_view key);
  /// Relative to the file's folder.
  void path(std::string_view key, std::filesystem::path& target);
  void paths(std::string_view key, std::vector<std::filesystem::path>& target);
  /// `[key]`
  void table(std::string_view key, Read read);
  /// `[[key]]`
  void tables(std::string_view key, Read read);
  /// For a table whose keys the user chooses. In the order of the file.
  std::vector<Word> keys() const;
  bool holds_table(std::string_view key) const;

  /// Throws an error at the table's heading.
  [[noreturn]] void fail(std::string message) const;

 private:
  TableReader(const toml::table& table, const base::SourceText& source) : table_(table), source_(source) {}
  const toml::node* find(std::string_view key);
  Word word_of(std::string_view key, const toml::node& node) const;
  std::filesystem::path path_of(const Word& word) const;
  [[noreturn]] void fail(const toml::source_region& where, std::string message) const;

  const toml::table& table_;
  const base::SourceText& source_;
  std::vector<std::string> known_keys_;
};

Error error_at(const base::SourceText& source, const toml::source_position& position, std::string message);
[[noreturn]] void fail(const Word& word, std::string message);

}  // namespace d3map::config
