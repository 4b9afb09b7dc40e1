// How text, paths and errors are spelt on Windows.
#include <algorithm>
#include <cerrno>
#include <system_error>

#include "base/encoding.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "base/windows/win32.hpp"

namespace d3map::base {
namespace {

namespace fs = std::filesystem;

#ifdef __GLIBCXX__
constexpr std::wstring_view held_network = L"@:\\";
#else
constexpr std::wstring_view held_network = L"\\\\";
#endif

bool is_separator(wchar_t c) { return c == L'/' || c == L'\\'; }

/// Either slash matches a backslash in `start`.
bool replace_start(std::wstring& path, std::wstring_view start, std::wstring_view replacement) {
  const auto same = [](wchar_t a, wchar_t b) { return a == b || (is_separator(a) && is_separator(b)); };
  if (!std::ranges::equal(std::wstring_view(path).substr(0, start.size()), start, same)) return false;
  path.replace(0, start.size(), replacement);
  return true;
}

std::optional<WIN32_FIND_DATAW> folder_entry_of(const fs::path& path) {
  WIN32_FIND_DATAW entry{};
  if (path.native().find_first_of(L"*?<>\"") != std::wstring::npos) return std::nullopt;
  const HANDLE search =
      ::FindFirstFileExW(for_system(path).c_str(), FindExInfoBasic, &entry, FindExSearchNameMatch, nullptr, 0);
  if (search == INVALID_HANDLE_VALUE) return std::nullopt;
  ::FindClose(search);
  return entry;
}

}  // namespace

std::wstring to_wide(std::string_view text) {
  const std::string units = utf8_to_utf16(text, Encoding::utf16_little_endian);
  std::wstring wide(units.size() / sizeof(wchar_t), L'\0');
  units.copy(reinterpret_cast<char*>(wide.data()), wide.size() * sizeof(wchar_t));
  return wide;
}

std::string to_narrow(std::wstring_view text) {
  return utf16_to_utf8({reinterpret_cast<const char*>(text.data()), text.size() * sizeof(wchar_t)},
                       Encoding::utf16_little_endian);
}

std::wstring held_spelling(std::wstring path) {
  if (replace_start(path, L"\\\\?\\UNC\\", held_network)) return path;
  if (path.size() > 5 && path[5] == L':' && replace_start(path, L"\\\\?\\", L"")) return path;
  if (path.size() > 2 && !is_separator(path[2])) replace_start(path, L"\\\\", held_network);
  return path;
}

std::wstring windows_spelling(std::wstring path) {
  replace_start(path, held_network, L"\\\\");
  return path;
}

std::string path_text(const fs::path& path) {
  std::string text = to_narrow(windows_spelling(path.native()));
  std::ranges::replace(text, '\\', '/');
  return text;
}

std::string name_key(const fs::path& path) {
  const std::wstring& given = path.native();
  std::wstring folded = given;
  const int size = static_cast<int>(given.size());
  if (size > 0) ::LCMapStringW(LOCALE_INVARIANT, LCMAP_UPPERCASE, given.data(), size, folded.data(), size);
  return path_text(folded);
}

bool has_reserved_characters(std::string_view relative) {
  return relative.find_first_of("<>:\"|?*") != std::string_view::npos;
}

std::wstring for_system(const fs::path& path) {
  // Git for Windows names an absent file so.
  if (path.native() == L"/dev/null") return L"\\\\.\\NUL";
  const std::wstring given = windows_spelling(path.native());
  std::wstring full =
      text_from([&](wchar_t* buffer, DWORD size) { return ::GetFullPathNameW(given.c_str(), size, buffer, nullptr); });
  // A folder's name must leave room for that of a file in it.
  constexpr std::size_t longest_plain = MAX_PATH - 13;
  if (full.size() <= longest_plain || full.starts_with(L"\\\\?\\") || full.starts_with(L"\\\\.\\")) return full;
  return full.starts_with(L"\\\\") ? L"\\\\?\\UNC" + full.substr(1) : L"\\\\?\\" + full;
}

fs::path as_spelt_on_disk(const fs::path& path) {
  fs::path spelt = path.root_path();
  if (std::wstring root = spelt.native(); root.size() > 1 && root[0] >= L'a' && root[0] <= L'z') {
    root[0] -= L'a' - L'A';
    spelt = root;
  }
  for (const fs::path& part : path.relative_path()) {
    const bool is_name = !part.empty() && part != L"." && part != L"..";
    const std::optional<WIN32_FIND_DATAW> entry = is_name ? folder_entry_of(spelt / part) : std::nullopt;
    spelt /= entry && entry->cFileName[0] != L'\0' ? fs::path(entry->cFileName) : part;
  }
  return spelt;
}

fs::path final_path_of(const Handle& file) {
  return held_spelling(
      text_from([&](wchar_t* buffer, DWORD size) { return ::GetFinalPathNameByHandleW(file.get(), buffer, size, 0); }));
}

bool is_link(const fs::path& path) {
  const DWORD attributes = ::GetFileAttributesW(for_system(path).c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) return false;
  // The files in a OneDrive folder are reparse points too, but stand for no other name.
  const std::optional<WIN32_FIND_DATAW> entry = folder_entry_of(path);
  return entry && (entry->dwReserved0 == 0 || IsReparseTagNameSurrogate(entry->dwReserved0));
}

int errno_for(DWORD code) {
  switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_NOT_READY: return ENOENT;
    case ERROR_DIRECTORY: return ENOTDIR;
    case error_is_a_folder: return EISDIR;
    case ERROR_ACCESS_DENIED: return EACCES;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ENOSPC;
    case ERROR_WRITE_PROTECT: return EROFS;
    default: return 0;
  }
}

Error failure(std::string_view action, const std::string& path, DWORD code) {
  std::string cause;
  if (code == ERROR_SHARING_VIOLATION || code == ERROR_LOCK_VIOLATION || code == ERROR_USER_MAPPED_FILE) {
    cause = "another program, such as an editor or the game, has the file open; close it there and try again";
  } else if (code == ERROR_INVALID_NAME && action == "write") {
    cause = "Windows allows none of < > : \" | ? * in a name, and at most 255 characters";
  } else if (const int number = errno_for(code); number != 0) {
    cause = std::generic_category().message(number);
  } else {
    const std::string words = to_narrow(text_from([&](wchar_t* buffer, DWORD size) {
      return ::FormatMessageW(
          FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK, nullptr, code, 0,
          buffer, size, nullptr);
    }));
    cause = trim(words + "(Windows error " + std::to_string(code) + ")");
  }
  return {.message = "cannot " + std::string(action) + ": " + cause, .path = path};
}

Error failure_to_replace(const fs::path& target, const std::string& name, DWORD code) {
  const bool is_in_use = code == ERROR_ACCESS_DENIED && !open_existing(target, DELETE, 0).is_open() &&
                         ::GetLastError() == ERROR_SHARING_VIOLATION;
  return failure("write", name, is_in_use ? ERROR_SHARING_VIOLATION : code);
}

}  // namespace d3map::base
