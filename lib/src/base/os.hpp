// Everything that depends on the operating system. The os_posix_*.cpp files implement it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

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

/// A file that appears whole, on commit(), or not at all. A file that it replaces keeps its permissions, and a
/// symbolic link is written through. Devices and pipes, which cannot be replaced, are written directly.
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
  /// Does all of commit() but the renaming, so that files which belong together are replaced within microseconds.
  static Status prepare(std::span<OutputFile> files);
  Status commit();
  /// Whether a write failed because the reader went away, as `head` does.
  bool reader_left() const;

 private:
  struct State;
  explicit OutputFile(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

Status write_file(const std::filesystem::path& path, std::string_view content);

enum class Stream { output, error };
bool is_terminal(Stream stream);

/// Makes a closed pipe or a file size limit fail the write instead of killing the process. For main() to call.
void report_write_failures_as_errors();

}  // namespace d3map::base
