// Saving any number of files as one change, without overwriting what somebody else has saved.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "base/os.hpp"

namespace d3map::base {

/// Stands for a file's bytes, to tell later whether it still has them.
struct Digest {
  std::uint64_t size = 0;
  std::uint32_t checksum = 0;

  static Digest of(std::string_view bytes);
  friend bool operator==(const Digest&, const Digest&) = default;
};

/// All of its files are replaced, or none. Nothing is touched before commit().
///
/// Add the main file, such as the map, last. Its replacement is what makes the change count: if the process is killed
/// before that, undo_interrupted_change() in its folder puts the other files back.
class FileChange {
 public:
  /// With `as_read`, commit() refuses unless the file still holds that. Without, whatever is there is overwritten.
  Status write(const std::filesystem::path& path, std::string_view content, std::optional<Digest> as_read = {});
  /// commit() refuses if there is such a file.
  Status create(const std::filesystem::path& path, std::string_view content);
  /// For a main file that the caller has written piece by piece. No other can be added after it.
  void add_last(OutputFile file, const std::filesystem::path& path, std::optional<Digest> as_read = {});

  /// Gives warnings for the user, such as of a hard link that keeps the old content.
  Result<std::vector<Error>> commit() &&;

  struct Part {
    std::filesystem::path path;
    OutputFile file;
    Digest content;
    std::optional<Digest> as_read;
    bool must_be_new = false;
  };

 private:
  std::vector<Part> parts_;
};

/// The refusal that commit() would give, if the file no longer holds what was read.
Status check_unchanged(const std::filesystem::path& path, const Digest& as_read);

/// Clears up after a process that was killed while it saved in this file's folder. Gives a warning if that meant
/// putting files back. Call it before reading a main file; it costs next to nothing if there is nothing to do.
Result<std::optional<Error>> undo_interrupted_change(const std::filesystem::path& file);

}  // namespace d3map::base
