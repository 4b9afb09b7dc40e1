// Everything that depends on the operating system. The os_posix_*.cpp files implement it.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/bytes.hpp"
#include "d3map/result.hpp"

namespace d3map::base {

/// Memory for std::free, or null. Large blocks are asked for in huge pages, which fill several times faster.
void* allocate_bulk(std::size_t size);

/// Copies the file rather than mapping it, so an editor that truncates it meanwhile cannot crash us.
Result<Bytes> read_file(const std::filesystem::path& path);
/// The first `size` bytes, or fewer if the file is shorter.
Result<Bytes> read_file_start(const std::filesystem::path& path, std::size_t size);
Result<Bytes> read_standard_input();

/// The same for every name of a file.
using FileId = std::pair<std::uint64_t, std::uint64_t>;
/// Nothing unless it is a regular file. "-" stands for standard input.
std::optional<FileId> id_of_file(const std::filesystem::path& path);

/// Changes when a file is written or replaced, but not when it is renamed.
struct FileStamp {
  FileId id;
  std::uint64_t size = 0;
  /// In the system's own unit.
  std::int64_t modified = 0;
  friend bool operator==(const FileStamp&, const FileStamp&) = default;
};
/// Nothing unless it is a regular file.
std::optional<FileStamp> stamp_of_file(const std::filesystem::path& path);

/// A file that appears whole, on commit(), or not at all. A file that it replaces keeps its permissions, owner, group,
/// ACL and extended attributes as far as this user may set them, and a symbolic link is written through. Devices and
/// pipes, which cannot be replaced, are written directly.
class OutputFile {
 public:
  static Result<OutputFile> create(const std::filesystem::path& path);
  static OutputFile standard_output();
  OutputFile(OutputFile&&) noexcept;
  OutputFile& operator=(OutputFile&&) noexcept;
  ~OutputFile();

  /// Buffered. A failure is kept for flush() and commit() to report.
  void write(std::string_view bytes);
  Status flush();
  /// flush(), and waits for the disk. This is the slow part of commit() and of stage().
  Status sync();
  Status commit();
  /// In place of commit(): closes the file, and leaves it under a free name in the target's folder. It is then the
  /// caller's, to hand to replace_if_unchanged() or to remove. Only for a file with a target.
  Status stage(const std::filesystem::path& name);
  /// What commit() replaces, with symbolic links followed. Empty if the file is written directly.
  const std::filesystem::path& target() const;
  /// Whether a write failed because the reader went away, as `head` does.
  bool reader_left() const;

 private:
  struct State;
  explicit OutputFile(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

Status write_file(const std::filesystem::path& path, std::string_view content);

/// Atomically moves a file onto another in its folder, if that still has the stamp, or without one, is still absent.
/// Otherwise gives false, and both stay as they are. A kill may leave the old target under the staged name.
Result<bool> replace_if_unchanged(const std::filesystem::path& staged, const std::filesystem::path& target,
                                  const std::optional<FileStamp>& stamp);

/// Keeps all other FolderLocks, in any thread or process, out of a folder. It ends with the process, and then leaves
/// nothing behind. Where the file system has no locks, it is granted and excludes nobody.
class FolderLock {
 public:
  /// Fails if another holds the lock for longer than `patience`.
  static Result<FolderLock> acquire(const std::filesystem::path& folder, std::chrono::milliseconds patience);
  FolderLock(FolderLock&&) noexcept;
  FolderLock& operator=(FolderLock&&) noexcept;
  ~FolderLock();

  /// Best effort: has the renames so far reach the disk before any that follow.
  void sync_names() const;

 private:
  struct State;
  explicit FolderLock(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

/// While any thread has one, Ctrl+C or a request to terminate is put off, if main() has called
/// honour_interrupt_guards().
class InterruptGuard {
 public:
  InterruptGuard();
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard();
};
void honour_interrupt_guards();

/// Empty if the variable is not set.
std::filesystem::path path_from_environment(const char* variable);
/// Folders that installers have noted in Windows' registry: a text value of a key such as `HKCU\Software\Valve\Steam`
/// or `HKLM\...`, and of each key directly below it. None on other systems.
std::vector<std::filesystem::path> paths_from_registry(std::string_view key, std::string_view value);

enum class Stream { output, error };
bool is_terminal(Stream stream);

/// Makes a closed pipe or a file size limit fail the write instead of killing the process. For main() to call.
void report_write_failures_as_errors();

}  // namespace d3map::base
