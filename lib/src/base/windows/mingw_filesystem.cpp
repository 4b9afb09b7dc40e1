// Makes mingw's std::filesystem as good as MSVC's, so that the rest of the code can simply use it. As it comes, it
// misreads UTF-8 (GCC bug 95048), stops at 260 characters, and knows neither links nor network shares.
#ifdef __MINGW32__
#include <dirent.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cwchar>
#include <locale>
#include <memory>

#include "base/windows/mingw.hpp"
#include "base/windows/win32.hpp"

namespace d3map::base::mingw {

namespace fs = std::filesystem;
using std::error_code;

static void set_errno_from_windows() {
  const int number = errno_for(::GetLastError());
  errno = number != 0 ? number : EIO;
}

// Narrow text to a path: std::codecvt<wchar_t, char, mbstate_t>::do_in().

std::codecvt_base::result widen(const void*, std::mbstate_t&, const char*, const char*, const char*&, wchar_t*,
                                wchar_t*, wchar_t*&) D3MAP_REPLACES("_ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_");
std::codecvt_base::result widen(const void* /*facet*/, std::mbstate_t& /*state*/, const char* from,
                                const char* from_end, const char*& from_next, wchar_t* to, wchar_t* to_end,
                                wchar_t*& to_next) {
  const std::wstring wide = held_spelling(to_wide({from, from_end}));
  const bool fits = std::ssize(wide) <= to_end - to;
  from_next = fits ? from_end : from;
  to_next = fits ? std::ranges::copy(wide, to).out : to;
  return fits ? std::codecvt_base::ok : std::codecvt_base::partial;
}

// Listing a folder.

struct Listing {
  HANDLE search = INVALID_HANDLE_VALUE;
  WIN32_FIND_DATAW found{};
  bool is_first = true;
  _wdirent entry{};
};

Listing* open_listing(const wchar_t*) D3MAP_REPLACES("_wopendir");
Listing* open_listing(const wchar_t* folder) {
  auto listing = std::make_unique<Listing>();
  ::SetLastError(ERROR_PATH_NOT_FOUND);
  if (*folder != L'\0')
    listing->search = ::FindFirstFileExW(for_system(fs::path(folder) / L"*").c_str(), FindExInfoBasic, &listing->found,
                                         FindExSearchNameMatch, nullptr, FIND_FIRST_EX_LARGE_FETCH);
  // An empty drive has not even the entry ".".
  if (listing->search != INVALID_HANDLE_VALUE || ::GetLastError() == ERROR_FILE_NOT_FOUND) return listing.release();
  set_errno_from_windows();
  return nullptr;
}

_wdirent* next_entry(Listing*) D3MAP_REPLACES("_wreaddir");
_wdirent* next_entry(Listing* listing) {
  if (listing->search == INVALID_HANDLE_VALUE) return nullptr;
  if (!std::exchange(listing->is_first, false) && !::FindNextFileW(listing->search, &listing->found)) {
    if (::GetLastError() != ERROR_NO_MORE_FILES) set_errno_from_windows();
    return nullptr;
  }
  std::ranges::copy(listing->found.cFileName, listing->entry.d_name);
  return &listing->entry;
}

int close_listing(Listing*) D3MAP_REPLACES("_wclosedir");
int close_listing(Listing* listing) {
  if (listing->search != INVALID_HANDLE_VALUE) ::FindClose(listing->search);
  delete listing;
  return 0;
}

// The functions of Windows' own libraries that take a path. Each is called through a pointer.

static int get_status(const wchar_t* path, struct _stat64* status) {
  *status = {};
  const std::wstring name = for_system(path);
  WIN32_FILE_ATTRIBUTE_DATA facts{};
  bool is_known = ::GetFileAttributesExW(name.c_str(), GetFileExInfoStandard, &facts);
  const bool is_device = name.starts_with(L"\\\\.\\");
  if (is_known && (facts.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0) {
    const Handle linked = open_existing(path);
    BY_HANDLE_FILE_INFORMATION target{};
    is_known = linked.is_open() && ::GetFileInformationByHandle(linked.get(), &target);
    facts = {target.dwFileAttributes, {}, {}, target.ftLastWriteTime, target.nFileSizeHigh, target.nFileSizeLow};
  }
  if (!is_known && !is_device) {
    set_errno_from_windows();
    return -1;
  }
  const bool is_folder = (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
  const bool is_read_only = !is_folder && (facts.dwFileAttributes & FILE_ATTRIBUTE_READONLY) != 0;
  const int kind = is_device ? _S_IFCHR : is_folder ? _S_IFDIR : _S_IFREG;
  status->st_mode = static_cast<unsigned short>(kind | (is_read_only ? 0555 : 0777));
  status->st_nlink = 1;
  status->st_size = std::int64_t{facts.nFileSizeHigh} << 32 | facts.nFileSizeLow;
  constexpr std::int64_t ticks_per_second = 10'000'000, seconds_from_1601_to_1970 = 11'644'473'600;
  const FILETIME written = facts.ftLastWriteTime;
  status->st_mtime = (std::int64_t{written.dwHighDateTime} << 32 | written.dwLowDateTime) / ticks_per_second -
                     seconds_from_1601_to_1970;
  return 0;
}
decltype(&get_status) status_pointer D3MAP_REPLACES("__imp__wstat64") = get_status;

/// Calls the original with its first argument, a path, in the form that Windows takes at any length.
template <auto& original, typename Returned, typename... Others>
Returned with_full_path(const wchar_t* path, Others... others) {
  return original(for_system(path).c_str(), others...);
}

#define D3MAP_WITH_FULL_PATH(function, replaces)                                       \
  extern decltype(&::function) original_##function D3MAP_ORIGINAL("__imp_" #function); \
  decltype(&::function) replacement_##function replaces = with_full_path<original_##function>

D3MAP_WITH_FULL_PATH(_wmkdir, D3MAP_REPLACES("__imp__wmkdir"));
D3MAP_WITH_FULL_PATH(_wfopen, D3MAP_REPLACES("__imp__wfopen"));
D3MAP_WITH_FULL_PATH(CreateFileW, D3MAP_REPLACES("__imp_CreateFileW"));
D3MAP_WITH_FULL_PATH(DeleteFileW, D3MAP_REPLACES("__imp_DeleteFileW"));
D3MAP_WITH_FULL_PATH(RemoveDirectoryW, D3MAP_REPLACES("__imp_RemoveDirectoryW"));

extern int (*original_open)(const wchar_t*, int, int) D3MAP_ORIGINAL("__imp__wopen");
decltype(original_open) replacement_open D3MAP_REPLACES("__imp__wopen") = with_full_path<original_open>;

extern decltype(&::MoveFileExW) original_move D3MAP_ORIGINAL("__imp_MoveFileExW");
static BOOL move_file(const wchar_t* from, const wchar_t* to, DWORD how) {
  return original_move(for_system(from).c_str(), for_system(to).c_str(), how);
}
decltype(original_move) replacement_move D3MAP_REPLACES("__imp_MoveFileExW") = move_file;

// minizip and std::fstream open files by their narrow names.

std::FILE* open_stream(const char*, const char*) D3MAP_REPLACES("fopen");
std::FILE* open_stream(const char* path, const char* mode) {
  return ::_wfopen(fs::path(path).c_str(), to_wide(mode).c_str());
}

std::FILE* open_large_stream(const char*, const char*) D3MAP_REPLACES("fopen64");
std::FILE* open_large_stream(const char* path, const char* mode) { return open_stream(path, mode); }

// The functions of std::filesystem that have to know links, shares or case, each with an error code and without.

/// With the type that the original throws.
template <typename Operation>
static auto or_throw(const fs::path& path, Operation operation) {
  error_code error;
  auto result = operation(path, error);
  if (error) throw fs::filesystem_error("cannot resolve the path", path, error);
  return result;
}

fs::path current_path(error_code&) D3MAP_REPLACES("_ZNSt10filesystem12current_pathB5cxx11ERSt10error_code");
fs::path current_path(error_code& error) {
  error.clear();
  const auto get = [](wchar_t* buffer, DWORD size) { return ::GetCurrentDirectoryW(size, buffer); };
  // It is in whatever case the user typed it, and looking up each of its parts is too slow to do on every call.
  thread_local std::wstring typed;
  thread_local fs::path spelt;
  if (std::wstring now = text_from(get); now != typed) {
    spelt = as_spelt_on_disk(held_spelling(now));
    typed = std::move(now);
  }
  return spelt;
}

fs::path current_path() D3MAP_REPLACES("_ZNSt10filesystem12current_pathB5cxx11Ev");
fs::path current_path() {
  error_code never;
  return mingw::current_path(never);
}

fs::path absolute(const fs::path&, error_code&)
    D3MAP_REPLACES("_ZNSt10filesystem8absoluteERKNS_7__cxx114pathERSt10error_code");
fs::path absolute(const fs::path& path, error_code& error) {
  error = path.empty() ? std::make_error_code(std::errc::invalid_argument) : error_code();
  if (path.empty() || path.is_absolute()) return path;
  return path.has_root_name() ? fs::path(held_spelling(for_system(path))) : mingw::current_path() / path;
}

fs::path absolute(const fs::path&) D3MAP_REPLACES("_ZNSt10filesystem8absoluteERKNS_7__cxx114pathE");
fs::path absolute(const fs::path& path) {
  return or_throw(path, [](const fs::path& given, error_code& error) { return mingw::absolute(given, error); });
}

fs::path canonical(const fs::path&, error_code&)
    D3MAP_REPLACES("_ZNSt10filesystem9canonicalERKNS_7__cxx114pathERSt10error_code");
fs::path canonical(const fs::path& path, error_code& error) {
  const Handle file = open_existing(path);
  if (!file.is_open()) {
    set_errno_from_windows();
    error.assign(errno, std::generic_category());
    return {};
  }
  error.clear();
  const fs::path resolved = final_path_of(file);
  const fs::path full = as_spelt_on_disk(resolved.empty() ? fs::path(held_spelling(for_system(path))) : resolved);
  return full.has_filename() ? full : full.parent_path();
}

fs::path canonical(const fs::path&) D3MAP_REPLACES("_ZNSt10filesystem9canonicalERKNS_7__cxx114pathE");
fs::path canonical(const fs::path& path) {
  return or_throw(path, [](const fs::path& given, error_code& error) { return mingw::canonical(given, error); });
}

fs::path weakly_canonical(const fs::path&, error_code&)
    D3MAP_REPLACES("_ZNSt10filesystem16weakly_canonicalERKNS_7__cxx114pathERSt10error_code");
fs::path weakly_canonical(const fs::path& path, error_code& error) {
  const fs::path normal = path.lexically_normal();
  for (fs::path start = normal; start.has_relative_path(); start = start.parent_path())
    if (const fs::path real = mingw::canonical(start, error); !error)
      return start == normal ? real : real / normal.lexically_relative(start);
  error.clear();
  return normal;
}

fs::path weakly_canonical(const fs::path&) D3MAP_REPLACES("_ZNSt10filesystem16weakly_canonicalERKNS_7__cxx114pathE");
fs::path weakly_canonical(const fs::path& path) {
  error_code never;
  return mingw::weakly_canonical(path, never);
}

fs::path proximate(const fs::path&, const fs::path&, error_code&)
    D3MAP_REPLACES("_ZNSt10filesystem9proximateERKNS_7__cxx114pathES3_RSt10error_code");
fs::path proximate(const fs::path& path, const fs::path& base, error_code& error) {
  return mingw::weakly_canonical(path, error).lexically_proximate(mingw::weakly_canonical(base, error));
}

fs::file_status symlink_status(const fs::path&, error_code&)
    D3MAP_REPLACES("_ZNSt10filesystem14symlink_statusERKNS_7__cxx114pathERSt10error_code");
fs::file_status symlink_status(const fs::path& path, error_code& error) {
  error.clear();
  return is_link(path) ? fs::file_status(fs::file_type::symlink) : fs::status(path, error);
}

fs::file_status symlink_status(const fs::path&) D3MAP_REPLACES("_ZNSt10filesystem14symlink_statusERKNS_7__cxx114pathE");
fs::file_status symlink_status(const fs::path& path) {
  return is_link(path) ? fs::file_status(fs::file_type::symlink) : fs::status(path);
}

std::uintmax_t hard_link_count(const fs::path&, error_code&)
    D3MAP_REPLACES("_ZNSt10filesystem15hard_link_countERKNS_7__cxx114pathERSt10error_code");
std::uintmax_t hard_link_count(const fs::path& path, error_code& error) {
  BY_HANDLE_FILE_INFORMATION facts{};
  const bool is_known = ::GetFileInformationByHandle(open_existing(path).get(), &facts);
  error = is_known ? error_code() : std::make_error_code(std::errc::no_such_file_or_directory);
  return is_known ? facts.nNumberOfLinks : static_cast<std::uintmax_t>(-1);
}

}  // namespace d3map::base::mingw
#endif
