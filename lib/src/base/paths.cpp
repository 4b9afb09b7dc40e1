#include "base/paths.hpp"

#include <algorithm>
#include <string_view>

#include "base/encoding.hpp"

namespace d3map::base {

std::string path_text(const std::filesystem::path& path) {
#ifdef _WIN32
  const std::string_view units(reinterpret_cast<const char*>(path.c_str()), path.native().size() * sizeof(wchar_t));
  std::string text = utf16_to_utf8(units, Encoding::utf16_little_endian);
  std::ranges::replace(text, '\\', '/');
  return text;
#else
  return path.native();
#endif
}

}  // namespace d3map::base
