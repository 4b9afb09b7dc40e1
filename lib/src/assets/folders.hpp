#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace d3map::assets {

struct FolderEntry {
  std::string name;
  bool is_folder = false;
};

/// The plain files and the folders in a folder, sorted by name ignoring case, without hidden ones such as .git.
/// Empty if it cannot be read.
std::vector<FolderEntry> list_folder(const std::filesystem::path& folder);

}  // namespace d3map::assets
