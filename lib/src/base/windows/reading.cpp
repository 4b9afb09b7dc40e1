#include <algorithm>
#include <atomic>
#include <cstdlib>

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "base/paths.hpp"
#include "base/windows/win32.hpp"

namespace d3map::base {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t read_block = std::size_t{2} << 20;

Error too_large(const std::string& path) {
  return {.message = "larger than the limit of " + std::to_string(limits::file_bytes >> 20) + " MiB", .path = path};
}

/// Reads to the end of the stream, or until `enough` bytes have come.
Result<Bytes> read_stream(HANDLE file, const std::string& path, std::size_t enough) {
  Bytes bytes(std::min(enough, std::size_t{1} << 16));
  std::size_t filled = 0;
  while (filled < enough) {
    if (filled == bytes.size()) {
      Bytes larger(std::min(enough, 2 * filled));
      std::copy_n(bytes.data(), filled, larger.data());
      bytes = std::move(larger);
    }
    DWORD count = 0;
    const auto wanted = static_cast<DWORD>(std::min(bytes.size() - filled, read_block));
    if (!::ReadFile(file, bytes.data() + filled, wanted, &count, nullptr)) {
      const DWORD code = ::GetLastError();
      if (code != ERROR_BROKEN_PIPE && code != ERROR_HANDLE_EOF) return failure("read", path, code);
    }
    if (count == 0) break;
    filled += count;
  }
  if (filled > limits::file_bytes) return too_large(path);
  bytes.truncate(filled);
  return bytes;
}

Result<Bytes> read_regular_file(HANDLE file, const std::string& path, std::size_t size) {
  if (size > limits::file_bytes) return too_large(path);
  Bytes bytes(size);
  std::atomic<DWORD> problem = ERROR_SUCCESS;
  parallel_for((size + read_block - 1) / read_block, [&](std::size_t index) {
    const std::size_t begin = index * read_block, end = std::min(size, begin + read_block);
    // Windows serves one read of a handle at a time, but the threads can have their fresh pages made at once.
    constexpr std::size_t page = 4096;
    for (std::size_t at = begin; at < end; at += page) bytes.data()[at] = '\0';
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(begin);
    place.OffsetHigh = static_cast<DWORD>(std::uint64_t{begin} >> 32);
    DWORD count = 0;
    if (!::ReadFile(file, bytes.data() + begin, static_cast<DWORD>(end - begin), &count, &place))
      problem = ::GetLastError();
    else if (count < end - begin)
      problem = ERROR_HANDLE_EOF;
  });
  if (problem == ERROR_HANDLE_EOF)
    return Error{.message = "the file changed while it was being read; try again", .path = path};
  if (problem != ERROR_SUCCESS) return failure("read", path, problem);
  return bytes;
}

Result<Handle> open_to_read(const fs::path& path) {
  Handle file;
  const auto open = [&] {
    file = open_existing(path, GENERIC_READ);
    return file.is_open() || ::GetLastError() == ERROR_ACCESS_DENIED;
  };
  if (!patiently(open) || !file.is_open()) return failure("read", path_text(path), ::GetLastError());
  FILE_STANDARD_INFO kind{};
  if (::GetFileInformationByHandleEx(file.get(), FileStandardInfo, &kind, sizeof kind) && kind.Directory)
    return failure("read", path_text(path), error_is_a_folder);
  return file;
}

std::uint64_t joined(DWORD high, DWORD low) { return std::uint64_t{high} << 32 | low; }

}  // namespace

Handle open_existing(const fs::path& path, DWORD access, DWORD sharing) {
  return Handle(::CreateFileW(for_system(path).c_str(), access, sharing, nullptr, OPEN_EXISTING,
                              FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

std::optional<FileStamp> stamp_of(HANDLE file) {
  BY_HANDLE_FILE_INFORMATION facts{};
  if (file == nullptr || ::GetFileType(file) != FILE_TYPE_DISK || !::GetFileInformationByHandle(file, &facts) ||
      (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0)
    return std::nullopt;
  const FILETIME written = facts.ftLastWriteTime;
  return FileStamp{{facts.dwVolumeSerialNumber, joined(facts.nFileIndexHigh, facts.nFileIndexLow)},
                   joined(facts.nFileSizeHigh, facts.nFileSizeLow),
                   static_cast<std::int64_t>(joined(written.dwHighDateTime, written.dwLowDateTime))};
}

void* allocate_bulk(std::size_t size) { return std::malloc(size); }

Result<Bytes> read_file(const fs::path& path) {
  const Result<Handle> file = open_to_read(path);
  if (!file) return file.error();
  if (const std::optional<FileStamp> stamp = stamp_of(file->get()); stamp && stamp->size > 0)
    return read_regular_file(file->get(), path_text(path), stamp->size);
  return read_stream(file->get(), path_text(path), limits::file_bytes + 1);
}

Result<Bytes> read_file_start(const fs::path& path, std::size_t size) {
  const Result<Handle> file = open_to_read(path);
  if (!file) return file.error();
  return read_stream(file->get(), path_text(path), size);
}

Result<Bytes> read_standard_input() {
  return read_stream(::GetStdHandle(STD_INPUT_HANDLE), "-", limits::file_bytes + 1);
}

std::optional<FileId> id_of_file(const fs::path& path) {
  const std::optional<FileStamp> stamp = path == "-" ? stamp_of(::GetStdHandle(STD_INPUT_HANDLE)) : stamp_of_file(path);
  return stamp ? std::optional(stamp->id) : std::nullopt;
}

std::optional<FileStamp> stamp_of_file(const fs::path& path) { return stamp_of(open_existing(path).get()); }

}  // namespace d3map::base
