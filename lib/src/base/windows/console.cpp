// The console, the command line and Explorer.
#include <algorithm>
#include <cstdlib>

#include "base/command_words.hpp"
#include "base/encoding.hpp"
#include "base/paths.hpp"
#include "base/program.hpp"
#include "base/text.hpp"
#include "base/windows/win32.hpp"

namespace d3map::base {
namespace {

namespace fs = std::filesystem;

HANDLE handle_of(Stream stream) {
  return ::GetStdHandle(stream == Stream::output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

/// The length of a UTF-8 character that is cut short at the end of the text, else 0.
std::size_t unfinished_tail(std::string_view text) {
  for (std::size_t back = 1; back <= std::min<std::size_t>(3, text.size()); ++back) {
    const auto byte = static_cast<unsigned char>(text[text.size() - back]);
    if (byte < 0x80) break;
    if (byte >= 0xC0) return back < (byte >= 0xF0 ? 4U : byte >= 0xE0 ? 3U : 2U) ? back : 0;
  }
  return 0;
}

/// As a Unix shell does it. Windows' own matching would also take `a.mapx` for `*.map`, by its short name.
std::vector<fs::path> entries_matching(const fs::path& folder, const std::string& pattern) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator at(folder.empty() ? "." : folder, error), end; !error && at != end; at.increment(error)) {
    std::string name = path_text(at->path().filename());
    if ((!name.starts_with('.') || pattern.starts_with('.')) && matches_glob(name_key(name), name_key(pattern)))
      names.push_back(std::move(name));
  }
  std::ranges::sort(names);
  std::vector<fs::path> paths;
  for (const std::string& name : names) paths.push_back(folder / name);
  return paths;
}

}  // namespace

bool is_console(HANDLE stream) {
  DWORD mode = 0;
  return ::GetFileType(stream) == FILE_TYPE_CHAR && ::GetConsoleMode(stream, &mode);
}

std::size_t write_to_console(HANDLE console, std::string_view text) {
  text.remove_suffix(unfinished_tail(text));
  const std::wstring wide = to_wide(to_valid_utf8(text));
  constexpr std::size_t batch = 8192;
  for (std::wstring_view rest = wide; !rest.empty();) {
    auto count = static_cast<DWORD>(std::min(rest.size(), batch));
    if (count > 1 && IS_HIGH_SURROGATE(rest[count - 1])) --count;
    if (!::WriteConsoleW(console, rest.data(), count, &count, nullptr) || count == 0) break;
    rest.remove_prefix(count);
  }
  return text.size();
}

bool is_terminal(Stream stream) { return is_console(handle_of(stream)); }

bool enable_colors(Stream stream) {
  DWORD mode = 0;
  return ::GetConsoleMode(handle_of(stream), &mode) &&
         ::SetConsoleMode(handle_of(stream), mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void write_to_standard_error(std::string_view text) {
  const HANDLE stream = handle_of(Stream::error);
  DWORD count = 0;
  if (is_console(stream))
    write_to_console(stream, text);
  else
    ::WriteFile(stream, text.data(), static_cast<DWORD>(text.size()), &count, nullptr);
}

std::vector<std::string> program_arguments(int /*argc*/, char** /*argv*/) {
  return windows_arguments(to_narrow(::GetCommandLineW()));
}

std::string true_spelling(const std::string& argument) { return path_text(as_spelt_on_disk(argument)); }

std::vector<std::string> expand_wildcards(const std::string& argument) {
  const fs::path pattern(argument);
  std::vector<fs::path> paths{pattern.root_path()};
  bool has_wildcards = false;
  for (const fs::path& part : pattern.relative_path()) {
    const bool is_pattern = part.native().find_first_of(L"*?") != std::wstring::npos;
    has_wildcards |= is_pattern;
    std::vector<fs::path> longer;
    for (const fs::path& path : paths)
      std::ranges::move(is_pattern ? entries_matching(path, path_text(part)) : std::vector{path / part},
                        std::back_inserter(longer));
    paths = std::move(longer);
  }
  std::vector<std::string> found;
  std::error_code ignored;
  for (const fs::path& path : paths)
    if (!has_wildcards || fs::exists(path, ignored)) found.push_back(path_text(as_spelt_on_disk(path)));
  return found.empty() ? std::vector{argument} : found;
}

bool was_started_from_desktop() {
  // Explorer gives a program a visible console of its own, and no arguments but the full paths of what was dropped.
  STARTUPINFOW start{};
  ::GetStartupInfoW(&start);
  const bool is_hidden = (start.dwFlags & STARTF_USESHOWWINDOW) != 0 && start.wShowWindow == SW_HIDE;
  DWORD process = 0;
  return is_terminal(Stream::output) && is_terminal(Stream::error) && is_console(::GetStdHandle(STD_INPUT_HANDLE)) &&
         !is_hidden && ::GetConsoleWindow() != nullptr && ::GetConsoleProcessList(&process, 1) == 1 &&
         std::ranges::all_of(program_arguments(0, nullptr),
                             [](const std::string& argument) { return fs::path(argument).is_absolute(); });
}

Status open_in_browser(const fs::path& page) {
  // Loaded only now, since shell32.dll would slow the start of every run.
  using Execute = INT_PTR(WINAPI*)(HWND, const wchar_t*, const wchar_t*, const wchar_t*, const wchar_t*, int);
  const HMODULE shell = ::LoadLibraryExW(L"shell32.dll", nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);
  const auto execute =
      reinterpret_cast<Execute>(reinterpret_cast<void (*)()>(::GetProcAddress(shell, "ShellExecuteW")));
  constexpr INT_PTR highest_failure = 32;
  if (execute != nullptr &&
      execute(nullptr, nullptr, for_system(page).c_str(), nullptr, nullptr, SW_SHOWNORMAL) > highest_failure)
    return success;
  return failure("open it in a browser", path_text(page), ::GetLastError());
}

void wait_for_enter() {
  wchar_t typed = 0;
  DWORD count = 0;
  ::ReadConsoleW(::GetStdHandle(STD_INPUT_HANDLE), &typed, 1, &count, nullptr);
}

}  // namespace d3map::base
