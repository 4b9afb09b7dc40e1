// What the files that implement base/os.hpp on Windows share.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/os.hpp"

namespace d3map::base {

class Handle {
 public:
  /// Takes either of the two values by which Windows says that it has none to give.
  explicit Handle(HANDLE handle = nullptr) : handle_(handle == INVALID_HANDLE_VALUE ? nullptr : handle) {}
  Handle(Handle&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Handle() {
    if (!is_open()) return;
    const DWORD error = ::GetLastError();
    ::CloseHandle(handle_);
    ::SetLastError(error);
  }

  HANDLE get() const { return handle_; }
  bool is_open() const { return handle_ != nullptr; }

 private:
  HANDLE handle_;
};

inline constexpr DWORD share_everything = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
/// ERROR_DIRECTORY_NOT_SUPPORTED, which mingw's headers lack.
inline constexpr DWORD error_is_a_folder = 336;

/// Between UTF-16 and UTF-8. Unpaired surrogates, which a file's name may hold, survive both ways. Text that is not
/// UTF-8, such as a model's name in an old map, is taken for Windows-1252.
std::wstring to_wide(std::string_view text);
std::string to_narrow(std::wstring_view text);

/// The text from one of the many calls that fill a buffer, or else give the size that they need. Empty on failure.
template <typename Fill>
std::wstring text_from(Fill fill) {
  std::wstring text(MAX_PATH, L'\0');
  DWORD size = 0;
  while ((size = fill(text.data(), static_cast<DWORD>(text.size()))) > text.size()) text.resize(size);
  text.resize(size);
  return text;
}

/// Between a path as Windows spells it and as std::filesystem holds it. mingw's knows no root but a drive, and would
/// turn `\\server\share` into `\server\share`, so there the network is the drive `@:`. The prefix `\\?\` is dropped.
std::wstring held_spelling(std::wstring path);
std::wstring windows_spelling(std::wstring path);
/// The form to hand to Windows: absolute, and with the prefix that lifts the limit of 260 characters if it is needed.
std::wstring for_system(const std::filesystem::path& path);
/// With each part that exists in the case that it has on the disk.
std::filesystem::path as_spelt_on_disk(const std::filesystem::path& path);

/// Of something that exists, which may be a folder. With no `access`, it succeeds whoever else has the file open.
Handle open_existing(const std::filesystem::path& path, DWORD access = 0, DWORD sharing = share_everything);
/// Where an open file is, with links followed. Empty on the few drives that cannot tell.
std::filesystem::path final_path_of(const Handle& file);
/// A symbolic link or a junction.
bool is_link(const std::filesystem::path& path);
/// Nothing unless it is a regular file.
std::optional<FileStamp> stamp_of(HANDLE file);

/// Renames a file that is open with DELETE access. The first way also replaces a file that others are reading.
enum class Replacing { even_if_open, if_closed, never };
bool rename_open_file(const Handle& file, const std::filesystem::path& name, Replacing replacing);
/// Whether a failure of Replacing::even_if_open means only that the file system lacks it.
bool is_unsupported(DWORD code);

/// Repeats an attempt for a second while it fails because a file is in use: virus scanners and indexers soon let go.
template <typename Attempt>
bool patiently(Attempt attempt) {
  for (DWORD pause = 1; !attempt(); pause *= 2) {
    const DWORD code = ::GetLastError();
    if (pause > 512 || (code != ERROR_SHARING_VIOLATION && code != ERROR_LOCK_VIOLATION && code != ERROR_ACCESS_DENIED))
      return false;
    ::Sleep(pause);
  }
  return true;
}

/// The errno for a code of GetLastError(), or 0 if there is none.
int errno_for(DWORD code);
/// In the same words as on other systems, where the cause is one that they have.
Error failure(std::string_view action, const std::string& path, DWORD code);
/// Of replacing `target`, where Windows says "access denied" also if the file is open.
Error failure_to_replace(const std::filesystem::path& target, const std::string& name, DWORD code);

/// Gives the number of bytes taken: a character that is cut short at the end is left for the next call.
std::size_t write_to_console(HANDLE console, std::string_view text);
bool is_console(HANDLE stream);

}  // namespace d3map::base
