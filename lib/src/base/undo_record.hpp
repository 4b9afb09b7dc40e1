// What a FileChange of several files leaves on disk while it replaces them, so that a kill can be undone.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/file_change.hpp"

namespace d3map::base {

struct UndoRecord {
  struct File {
    /// From the record's folder.
    std::string path;
    Digest written;
    /// Nothing if the change creates the file.
    std::optional<std::string> old_content;
  };

  /// Of the new main file, which waits beside the record until the others are in place.
  std::uint64_t main_size = 0;
  std::int64_t main_modified = 0;
  /// The second half of the old main file's FileId, or 0.
  std::uint64_t old_main_number = 0;
  std::int64_t old_main_modified = 0;
  /// All but the main file.
  std::vector<File> files;

  std::string to_bytes() const;
  /// Nothing if the bytes are damaged, or of another version.
  static std::optional<UndoRecord> parse(std::string_view bytes);
};

}  // namespace d3map::base
