#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes.hpp"
#include "base/encoding.hpp"
#include "d3map/result.hpp"

namespace d3map::base {

/// From 1. The column counts characters, or bytes on a line too long for any editor to show.
struct TextPosition {
  std::size_t line = 0;
  std::size_t column = 0;
};

/// A text file as parsers see it: UTF-16 has become UTF-8, and all other bytes are as they were.
/// Places in it are pointers, which become lines and columns only when someone asks.
class SourceText {
 public:
  /// From `offset` on, a translation says what its file says at `file_offset`.
  struct Anchor {
    std::uint32_t offset;
    std::uint32_t file_offset;
  };

  SourceText(Bytes bytes, std::string path);
  /// A text made from a file in another notation. Positions and errors are those of the file. Anchors are in order.
  SourceText(Bytes translation, std::unique_ptr<const SourceText> file, std::vector<Anchor> anchors);

  /// What is on disk: this text, unless it is a translation.
  const SourceText& file() const { return file_ ? *file_ : *this; }
  const std::string& path() const { return path_; }
  /// Followed by Bytes::padding zero bytes. A byte order mark is part of it.
  std::string_view text() const { return text_.view(); }
  /// Where the text starts after any byte order mark.
  const char* start() const;
  Encoding encoding() const { return encoding_; }
  /// UTF-16 with an odd number of bytes, the last of which is not in text().
  bool ends_in_half_character() const { return ends_in_half_character_; }
  /// The line end of the first line: LF, CR LF or CR.
  std::string_view line_end() const { return line_end_; }
  /// The bytes of a file that holds `text` in this one's encoding.
  std::string encode(std::string text) const;

  bool contains(const char* at) const;
  TextPosition position(const char* at) const;
  /// An error with the path, position and excerpt filled in; only the path if `at` is not in this text.
  Error error_at(const char* at, std::string message) const;

 private:
  const std::vector<std::uint32_t>& line_starts() const;
  const char* in_file(const char* at) const;

  Bytes text_;
  std::string path_;
  Encoding encoding_;
  bool ends_in_half_character_ = false;
  std::string_view line_end_ = "\n";
  std::unique_ptr<const SourceText> file_;
  std::vector<Anchor> anchors_;
  mutable std::once_flag lines_indexed_;
  mutable std::vector<std::uint32_t> line_starts_;
};

}  // namespace d3map::base
