#include <fcntl.h>
#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <utility>

#include "base/limits.hpp"
#include "base/os.hpp"
#include "base/parallel.hpp"
#include "base/paths.hpp"
#include "base/posix.hpp"

namespace d3map::base {
namespace {

namespace fs = std::filesystem;

Error too_large(const std::string& path) {
  return {.message = "larger than the limit of " + std::to_string(limits::file_bytes >> 20) + " MiB", .path = path};
}

/// Reads to the end of the stream, or until `enough` bytes have come.
Result<Bytes> read_stream(int file, const std::string& path, std::size_t enough) {
  Bytes bytes(std::min(enough, std::size_t{1} << 16));
  std::size_t filled = 0;
  while (filled < enough) {
    if (filled == bytes.size()) {
      Bytes larger(std::min(enough, 2 * filled));
      std::copy_n(bytes.data(), filled, larger.data());
      bytes = std::move(larger);
    }
    const ssize_t count = ::read(file, bytes.data() + filled, bytes.size() - filled);
    if (count == 0) break;
    if (count < 0 && !is_worth_retrying(file, POLLIN)) return failure("read", path, errno);
    if (count > 0) filled += static_cast<std::size_t>(count);
  }
  if (filled > limits::file_bytes) return too_large(path);
  bytes.truncate(filled);
  return bytes;
}

Result<Bytes> read_regular_file(int file, const std::string& path, std::size_t size) {
  constexpr std::size_t block = std::size_t{2} << 20;
  constexpr int shrank = -1;
  if (size > limits::file_bytes) return too_large(path);
  Bytes bytes(size);
  std::atomic<int> problem = 0;
  parallel_for((size + block - 1) / block, [&](std::size_t index) {
    const std::size_t end = std::min(size, (index + 1) * block);
    for (std::size_t at = index * block; at < end && problem == 0;) {
      const ssize_t count = ::pread(file, bytes.data() + at, end - at, static_cast<off_t>(at));
      if (count > 0) at += static_cast<std::size_t>(count);
      if (count == 0) problem = shrank;
      if (count < 0 && errno != EINTR) problem = errno;
    }
  });
  if (problem == shrank) return Error{.message = "the file changed while it was being read; try again", .path = path};
  if (problem != 0) return failure("read", path, problem);
  return bytes;
}

}  // namespace

void* allocate_bulk(std::size_t size) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  if (size >= huge_page) {
    const std::size_t rounded = (size + huge_page - 1) / huge_page * huge_page;
    void* block = std::aligned_alloc(huge_page, rounded);
    if (block != nullptr) ::madvise(block, rounded, MADV_HUGEPAGE);
    return block;
  }
#endif
  return std::malloc(size);
}

Result<Bytes> read_file(const fs::path& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status{};
  if (!file.is_open() || ::fstat(file.get(), &status) != 0) return failure("read", path_text(path), errno);
  if (S_ISREG(status.st_mode) && status.st_size > 0)
    return read_regular_file(file.get(), path_text(path), static_cast<std::size_t>(status.st_size));
  return read_stream(file.get(), path_text(path), limits::file_bytes + 1);
}

Result<Bytes> read_file_start(const fs::path& path, std::size_t size) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.is_open()) return failure("read", path_text(path), errno);
  return read_stream(file.get(), path_text(path), size);
}

Result<Bytes> read_standard_input() { return read_stream(STDIN_FILENO, "-", limits::file_bytes + 1); }

std::optional<FileId> id_of_file(const fs::path& path) {
  struct stat file{};
  if ((path == "-" ? ::fstat(STDIN_FILENO, &file) : ::stat(path.c_str(), &file)) != 0 || !S_ISREG(file.st_mode))
    return std::nullopt;
  return FileId(file.st_dev, file.st_ino);
}

std::optional<FileStamp> stamp_of_file(const fs::path& path) {
  struct stat file{};
  if (::stat(path.c_str(), &file) != 0 || !S_ISREG(file.st_mode)) return std::nullopt;
  const auto modified = std::chrono::seconds(file.st_mtim.tv_sec) + std::chrono::nanoseconds(file.st_mtim.tv_nsec);
  return FileStamp{{file.st_dev, file.st_ino}, static_cast<std::uint64_t>(file.st_size), modified.count()};
}

fs::path path_from_environment(const char* variable) {
  const char* const value = std::getenv(variable);
  return value == nullptr ? "" : value;
}

std::vector<fs::path> paths_from_registry(std::string_view /*key*/, std::string_view /*value*/) { return {}; }

}  // namespace d3map::base
