#include "assets/folders.hpp"

#include <algorithm>
#include <utility>

#include "base/paths.hpp"
#include "base/text.hpp"

namespace d3map::assets {

std::vector<FolderEntry> list_folder(const std::filesystem::path& folder) {
  std::vector<std::pair<std::string, FolderEntry>> found;
  std::error_code error;
  for (std::filesystem::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
    std::error_code ignored;
    const std::string name = base::path_text(at->path().filename());
    const bool is_file = at->is_regular_file(ignored);
    if (name.starts_with('.') || !(is_file || at->is_directory(ignored))) continue;
    // Of names that differ only in case, the one in lower case comes first.
    std::string order = base::to_lower(name);
    if (order != name) order.append(1, '\0').append(name);
    found.push_back({order, {name, !is_file}});
  }
  std::ranges::sort(found, {}, [](const auto& pair) -> const std::string& { return pair.first; });
  std::vector<FolderEntry> entries;
  entries.reserve(found.size());
  for (auto& pair : found) entries.push_back(std::move(pair.second));
  return entries;
}

}  // namespace d3map::assets
