// What Windows knows of the user's folders.
#include "base/windows/win32.hpp"

namespace d3map::base {
namespace {

namespace fs = std::filesystem;

void add_registered_path(HKEY key, const wchar_t* below, const std::wstring& value, std::vector<fs::path>& paths) {
  DWORD bytes = 0;
  if (::RegGetValueW(key, below, value.c_str(), RRF_RT_REG_SZ, nullptr, nullptr, &bytes) != ERROR_SUCCESS) return;
  std::vector<wchar_t> text(bytes / sizeof(wchar_t) + 1);
  if (::RegGetValueW(key, below, value.c_str(), RRF_RT_REG_SZ, nullptr, text.data(), &bytes) == ERROR_SUCCESS &&
      text.front() != L'\0')
    paths.emplace_back(held_spelling(text.data()));
}

}  // namespace

fs::path path_from_environment(const char* variable) {
  const std::wstring name = to_wide(variable);
  return held_spelling(
      text_from([&](wchar_t* buffer, DWORD size) { return ::GetEnvironmentVariableW(name.c_str(), buffer, size); }));
}

std::vector<fs::path> paths_from_registry(std::string_view key, std::string_view value) {
  const HKEY root = key.starts_with("HKCU\\") ? HKEY_CURRENT_USER : HKEY_LOCAL_MACHINE;
  HKEY opened = nullptr;
  if (::RegOpenKeyExW(root, to_wide(key.substr(key.find('\\') + 1)).c_str(), 0, KEY_READ, &opened) != ERROR_SUCCESS)
    return {};
  std::vector<fs::path> paths;
  const std::wstring name = to_wide(value);
  add_registered_path(opened, nullptr, name, paths);
  constexpr DWORD longest_key = 256;
  wchar_t below[longest_key];
  for (DWORD index = 0; ::RegEnumKeyW(opened, index, below, longest_key) == ERROR_SUCCESS; ++index)
    add_registered_path(opened, below, name, paths);
  ::RegCloseKey(opened);
  return paths;
}

}  // namespace d3map::base
