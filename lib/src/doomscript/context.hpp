// What the stages of one compilation share: its files and its report.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/source_text.hpp"
#include "doomscript/dialect.hpp"
#include "doomscript/report.hpp"
#include "doomscript/script_files.hpp"
#include "doomscript/token.hpp"

namespace d3map::doomscript {

/// Thrown to end a compilation at a limit, once that has been reported.
struct GiveUp {};

class Context {
 public:
  Context(Profile engine, const ScriptFiles& script_files, bool knows_game);

  /// The file's number, if it can be read. Each file is read once.
  std::optional<std::uint32_t> load(const std::string& path);
  /// The text is followed by a zero byte.
  std::string_view text_of(std::uint32_t file) const { return texts_[file].source->text(); }
  /// Keeps text that no file holds until the compilation ends. It is followed by a zero byte.
  std::string_view keep(std::string text, Span cause);
  void count_text(std::size_t bytes, Span cause);

  void add(ProblemKind kind, Span at, std::string message);
  void syntax_error(Span at, std::string message) { add(ProblemKind::invalid, at, std::move(message)); }
  /// A fault of names or types. It is an error only if the game's compiler is known.
  void type_error(Span at, std::string message);
  [[noreturn]] void give_up(Span at, std::string message);
  /// Reports a file that could not be loaded, unless the game may have it.
  void miss_file(const std::string& path, Span at);

  /// Notes that some declarations were not read, so that the names in them cause no further errors.
  void lose_text() { has_lost_text_ = true; }
  bool has_lost_text() const { return has_lost_text_; }
  bool knows_all_names() const { return knows_game_ && !has_lost_text_; }

  Place place_of(Span span) const;
  Literal literal_of(const Token& token) const;

  const Profile profile;
  const Dialect dialect;
  const ScriptFiles& files;
  Report report;

 private:
  struct Text {
    std::unique_ptr<base::SourceText> source;
    /// For UTF-16, the offset in the file of each byte of the decoded text.
    std::vector<std::uint32_t> saved_offsets;
  };

  void check_encoding(std::uint32_t file, std::string_view bytes);
  void record(ProblemKind kind, Span at, std::string message);

  bool knows_game_;
  bool has_lost_text_ = false;
  std::vector<Text> texts_;
  std::map<std::string, std::uint32_t> files_by_path_;
  std::deque<std::string> kept_;
  std::size_t text_bytes_ = 0;
  /// A line gets one error and one warning, since more are mostly echoes of the first.
  std::set<std::pair<std::uint32_t, std::size_t>> lines_with_errors_, lines_with_warnings_;
};

/// Counts one level of recursion while it lives.
class Nesting {
 public:
  Nesting(std::size_t& depth, Context& context, Span at);
  ~Nesting() { --depth_; }
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;

 private:
  std::size_t& depth_;
};

/// Text of a script in quotes, cut to a length that suits a message.
std::string quote(std::string_view text);

}  // namespace d3map::doomscript
