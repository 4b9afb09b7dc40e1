#include "config/path_pattern.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "base/text.hpp"

namespace d3map::config {

bool matches_path(std::string_view path, std::string_view pattern) {
  std::string glob(pattern);
  std::ranges::replace(glob, '\\', '/');
  while (glob.ends_with('/')) glob.pop_back();
  if (glob.find('/') == std::string::npos) glob.insert(0, "**/");
  if (glob.starts_with("./")) glob.erase(0, 1);
  if (!glob.starts_with('/')) glob.insert(0, "/");
  // "/**/" also stands for no folder at all.
  std::string shallow = glob;
  for (std::size_t at = 0; (at = shallow.find("/**/", at)) != std::string::npos;) shallow.erase(at, 3);

  const std::string rooted = '/' + std::string(path) + '/';
  return base::matches_glob(rooted, glob + "/*") || base::matches_glob(rooted, shallow + "/*");
}

bool is_autosave(std::string_view path) {
  constexpr std::array patterns{"autosave", "snapshots", "autosave.map", "autosave?.map", "*?autosave.map"};
  return std::ranges::any_of(patterns, [&](std::string_view pattern) { return matches_path(path, pattern); });
}

}  // namespace d3map::config
